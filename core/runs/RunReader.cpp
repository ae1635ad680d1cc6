#include "core/runs/RunReader.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/formats/EventParser.h"
#include "core/formats/LogParser.h"
#include "core/logs/LogFollower.h"
#include "core/logs/Mirror.h"

#include <QDateTime>
#include <QFileInfo>

namespace trainscope {

namespace {

/// The text of a compressed or UTF-16 log. It is made anew at each start, so it is no stored format.
QString decodedPath(const QString &mirrorFolder)
{
    return mirrorFolder + "/decoded";
}

} // namespace

struct RunReader::File
{
    std::optional<Mirror> mirror;
    std::optional<LogParser> parser;
    TextIndexer indexer;
    QFile decoded;
    qint64 parsed = 0;
    qint64 fileStart = 0; ///< Where the file being parsed starts in the mirror.
    bool indexStarted = false;
};

RunReader::RunReader(RuleSet rules)
    : m_rules(std::move(rules))
{}

RunReader::~RunReader() = default;

Result<RunReader::Opened> RunReader::open(int number, const QString &name, int rank, const QString &mirrorFolder)
{
    File &file = *(m_files[number] = std::make_unique<File>());
    const QString folder = name.section(u'/', 0, -2);
    std::unique_ptr<EventSeries> &events = m_eventSeries[folder];
    if (!events)
        events = std::make_unique<EventSeries>(m_writer, folder);
    LogParser::Options options{m_rules, number, rank};
    if (!mirrorFolder.isEmpty())
        options.textSink = std::bind_front(&RunReader::index, this, std::ref(file));
    file.parser.emplace(m_writer, *events, options);
    if (mirrorFolder.isEmpty())
        return Opened();

    file.decoded.setFileName(decodedPath(mirrorFolder));
    return Mirror::open(mirrorFolder).and_then([&](const Mirror &mirror) {
        file.mirror = mirror;
        return mirror.position().map([&](const FilePosition &position) {
            const qint64 modified =
                mirror.size() > 0 ? QFileInfo(Mirror::dataPath(mirrorFolder)).lastModified().toSecsSinceEpoch() : 0;
            return Opened{position, mirror.size(), modified};
        });
    });
}

Result<RunReader::Update> RunReader::replay(int number)
{
    File &file = *m_files.at(number);
    return file.mirror->read(file.parsed, LogFollower::ChunkBytes)
        .map(std::bind_front(&RunReader::parse, this, number));
}

Result<> RunReader::store(int number, const Chunk &chunk)
{
    std::optional<Mirror> &mirror = m_files.at(number)->mirror;
    return mirror ? mirror->append(chunk) : Result<>();
}

RunReader::Update RunReader::finish(int number)
{
    File &file = *m_files.at(number);
    file.parser->finish();
    return takeUpdate(file);
}

LogText RunReader::emptyText(const QString &mirrorFolder)
{
    return {Mirror::dataPath(mirrorFolder), decodedPath(mirrorFolder)};
}

RunReader::Update RunReader::parse(int number, const Chunk &chunk)
{
    File &file = *m_files.at(number);
    if (chunk.startsFile) {
        file.parser->finish();
        file.fileStart = file.parsed;
        file.indexStarted = false;
    }
    if (chunk.bytes.size() >= LogFollower::ChunkBytes)
        m_writer.expectAsMuch();
    file.parser->feed(viewOf(chunk.bytes));
    file.parsed += chunk.bytes.size();
    return takeUpdate(file);
}

void RunReader::index(File &file, std::string_view text, bool isConverted)
{
    if (isConverted && !file.decoded.isOpen() && !file.decoded.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        m_writer.notice(writeError(file.decoded).text());
    if (!std::exchange(file.indexStarted, true))
        file.indexer.startFile(isConverted ? file.decoded.pos() : file.fileStart, isConverted);
    if (isConverted && file.decoded.isOpen() && file.decoded.write(text.data(), std::ssize(text)) != std::ssize(text))
        m_writer.notice(writeError(file.decoded).text());
    file.indexer.feed(text);
}

RunReader::Update RunReader::takeUpdate(File &file)
{
    return {m_writer.take(), file.indexer.takeChanges(), file.parsed, file.parser->hasUnfinishedText(),
            file.parser->training()};
}

} // namespace trainscope
