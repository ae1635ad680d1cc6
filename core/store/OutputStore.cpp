#include "core/store/OutputStore.h"

#include "core/base/Files.h"
#include "core/base/Platform.h"
#include "core/base/Tr.h"
#include "core/logs/Mirror.h"
#include "core/store/DecodedCodec.h"
#include "core/store/Fields.h"

#include <QDir>
#include <QSysInfo>
#include <QUuid>

namespace trainscope {

namespace {

/// A hash of the code and the formats that decide what a mirror gives, made by the build.
constexpr char DecoderVersion[] =
#include "DecoderVersion.inc"
    ;

const QString BlocksPrefix = QStringLiteral("blocks-");

/// The head is the partial blocks, then the description of all, then this.
struct Footer
{
    quint64 key = 0;
    qint64 partialBytes = 0;
    qint64 descriptionBytes = 0;
    quint64 checksum = 0; ///< Of the description.
};

/// Tells whether a file has been touched, without reading it.
struct Stamp
{
    qint64 size = -1;
    qint64 changed = 0;

    static Stamp of(const QString &path)
    {
        const std::optional<platform::FileStatus> file = platform::fileStatus(path);
        return file ? Stamp{file->size, file->changed} : Stamp();
    }
    bool operator==(const Stamp &) const = default;
};

/// The other files that a head speaks of.
struct Companions
{
    Stamp mirror;
    Stamp blocks;
    Stamp convertedText;
    bool operator==(const Companions &) const = default;
};

QString headPath(const QString &mirrorFolder)
{
    return mirrorFolder + "/points";
}

Companions companionsOf(const QString &mirrorFolder, const QString &blocksPath, const LogText &text)
{
    const bool isConverted = std::ranges::any_of(text.blocks(), &TextBlock::decoded);
    return {Stamp::of(Mirror::dataPath(mirrorFolder)), blocksPath.isEmpty() ? Stamp() : Stamp::of(blocksPath),
            isConverted ? Stamp::of(Mirror::convertedPath(mirrorFolder)) : Stamp()};
}

template<typename Transfer, typename Output>
void transferPlaces(Transfer &transfer, Output &output)
{
    auto &[content, position, mirroredBytes, lastWritten, isFinished, hasUnfinishedText] = output;
    auto &[offset, head, tail, identity, readAt, modified] = position;
    transfer(content.fileStarts, mirroredBytes, lastWritten, isFinished, hasUnfinishedText);
    // The bytes themselves stay in the mirror, since a log may print secrets.
    transfer(offset, identity, readAt, modified);
}

/// Yields whether they could be read.
bool readSamples(FilePosition &position, const QString &mirrorFolder, qint64 mirroredBytes)
{
    const qint64 length = std::min<qint64>(position.offset, FilePosition::SampleBytes);
    QFile mirror(Mirror::dataPath(mirrorFolder));
    const auto read = [&](QByteArray &sample, qint64 offset) {
        sample = QByteArray(length, Qt::Uninitialized);
        return mirror.seek(offset) && mirror.read(sample.data(), length) == length;
    };
    return mirror.open(QIODevice::ReadOnly | QIODevice::Unbuffered)
           && read(position.head, mirroredBytes - position.offset) && read(position.tail, mirroredBytes - length);
}

quint64 checksumOfSamples(const FilePosition &position)
{
    const QByteArray samples = position.head + position.tail;
    return checksumOf(samples);
}

/// Writes the blocks that are only in memory, the full ones or the partial ones, at the file's position.
Result<> writeBlocks(Decoded &decoded, bool partial, QFile &file)
{
    const std::vector<ColumnBytes *> columns = decoded.columns();
    for (qint32 number = 0; number < std::ssize(columns); ++number) {
        ColumnBytes &column = *columns[number];
        for (qint32 index = 0; index < std::ssize(column.blocks()); ++index) {
            const ColumnBytes::Block &block = column.blocks()[index];
            if (block.stored.exists() || column.isFull(block) == partial)
                continue;
            if (!file.isOpen() && !file.open(QIODevice::Append))
                return fail(writeError(file));
            const StoredBlock stored{file.pos(), checksumOf(block.bytes),    number,
                                     index,      qint32(block.bytes.size()), partial};
            if (file.write(block.bytes) != block.bytes.size())
                return fail(writeError(file));
            column.noteStored(stored);
        }
    }
    if (file.isOpen() && !file.flush())
        return fail(writeError(file));
    return {};
}

} // namespace

OutputStore::OutputStore(QString mirrorFolder, const QByteArray &settings, BlockFiles::Repair repair)
    : m_folder(std::move(mirrorFolder))
    , m_repair(std::move(repair))
{
    static const QByteArray build = DecoderVersion + QSysInfo::buildAbi().toLatin1() + QT_VERSION_STR;
    const QByteArray all = build + settings;
    m_key = checksumOf(all);
}

QString OutputStore::blocksPath(const QString &name) const
{
    return name.isEmpty() ? QString() : joinPath(m_folder, name);
}

std::optional<StoredOutput> OutputStore::load(LogText text)
{
    QFile file(headPath(m_folder));
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return std::nullopt;
    Footer footer;
    const qint64 footerStart = file.size() - qint64(sizeof footer);
    if (footerStart < 0 || !file.seek(footerStart)
        || file.read(reinterpret_cast<char *>(&footer), sizeof footer) != sizeof footer)
        return std::nullopt;
    const bool isWhole = footer.partialBytes >= 0 && footer.partialBytes <= footerStart
                         && footer.descriptionBytes == footerStart - footer.partialBytes;
    if (footer.key != m_key || !isWhole || !file.seek(footer.partialBytes))
        return std::nullopt;
    const QByteArray description = file.read(footer.descriptionBytes);
    if (checksumOf(description) != footer.checksum)
        return std::nullopt;

    FieldReader reader(description);
    Companions companions;
    QString blocksName;
    std::vector<TextBlock> textBlocks;
    reader(companions, blocksName, textBlocks);
    text.apply(textBlocks);
    if (companions != companionsOf(m_folder, blocksPath(blocksName), text))
        return std::nullopt;

    StoredOutput output{{.text = std::move(text)}};
    transferPlaces(reader, output);
    quint64 samples = 0;
    reader(samples);
    if (!readSamples(output.position, m_folder, output.mirroredBytes) || checksumOfSamples(output.position) != samples)
        return std::nullopt;
    DecodedCodec::read(reader, *output.content.decoded);
    const auto source = std::make_shared<const BlockFiles>(blocksPath(blocksName), file.fileName(), m_repair);
    for (ColumnBytes *column : output.content.decoded->columns())
        column->setSource(source);
    m_headBytes = footerStart + qint64(sizeof footer);
    m_blocksBytes = std::max<qint64>(companions.blocks.size, 0);
    return output;
}

Result<> OutputStore::spill(Decoded &decoded)
{
    // The blocks of an earlier decoding may still be on a chart, so each decoding has a file of its own.
    if (!m_source) {
        m_blocksName = BlocksPrefix + QUuid::createUuid().toString(QUuid::Id128).left(12);
        m_source = std::make_shared<const BlockFiles>(blocksPath(m_blocksName), headPath(m_folder), m_repair);
        m_blocksBytes = 0;
    }
    for (ColumnBytes *column : decoded.columns())
        column->setSource(m_source);

    QFile file(blocksPath(m_blocksName));
    const Result<> written = writeBlocks(decoded, false, file);
    // The mirror needs the room more than a cache does.
    if (file.isOpen() && !written)
        file.resize(m_blocksBytes);
    else if (file.isOpen())
        m_blocksBytes = file.size();
    return written;
}

Result<> OutputStore::save(const StoredOutput &output, qsizetype mostSummarized)
{
    const OutputContent &content = output.content;
    if (Stamp::of(Mirror::dataPath(m_folder)).size != output.mirroredBytes)
        return fail(Tr::tr("%1 was replaced while it was being read.").arg(m_folder), {});
    content.decoded->summarize(mostSummarized);
    TRY(spill(*content.decoded));

    QFile file(headPath(m_folder) + ".new");
    auto removal = qScopeGuard([&file] { file.remove(); });
    if (!file.open(QIODevice::WriteOnly))
        return fail(writeError(file));
    TRY(writeBlocks(*content.decoded, true, file));

    QByteArray description;
    FieldWriter writer(description);
    const QString blocksName = m_blocksBytes > 0 ? m_blocksName : QString();
    writer(companionsOf(m_folder, blocksPath(blocksName), content.text), blocksName,
           std::vector(content.text.blocks().begin(), content.text.blocks().end()));
    transferPlaces(writer, output);
    writer(checksumOfSamples(output.position));
    DecodedCodec::write(writer, *content.decoded);

    const Footer footer{m_key, file.pos(), description.size(), checksumOf(description)};
    description.append(reinterpret_cast<const char *>(&footer), sizeof footer);
    if (file.write(description) != description.size() || !file.flush())
        return fail(writeError(file));
    m_headBytes = file.pos();
    file.close();

    // QSaveFile would wait for the disk, which checksums make needless.
    if (const auto renamed = platform::replaceFile(file.fileName(), headPath(m_folder)); !renamed)
        return fail(QString::fromLocal8Bit(renamed.error().message()), {});
    removal.dismiss();
    removeOtherBlocks();
    return {};
}

void OutputStore::removeOtherBlocks() const
{
    QDir folder(m_folder);
    for (const QString &name : folder.entryList(QDir::Files, QDir::NoSort)) {
        if (name.startsWith(BlocksPrefix) && name != m_blocksName)
            folder.remove(name);
    }
}

void OutputStore::forget(const QString &mirrorFolder)
{
    QFile::remove(headPath(mirrorFolder));
}

} // namespace trainscope
