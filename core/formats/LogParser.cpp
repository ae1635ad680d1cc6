#include "core/formats/LogParser.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/formats/EventParser.h"
#include "core/formats/Gunzip.h"
#include "core/formats/TextParser.h"

namespace trainscope {

namespace {

std::optional<QStringConverter::Encoding> utf16Form(std::string_view start)
{
    const auto zerosAt = [start](std::size_t first) {
        return start.size() >= 4 && start[first] == '\0' && start[first + 2] == '\0' && start[1 - first] != '\0'
               && start[3 - first] != '\0';
    };
    if (start.starts_with("\xff\xfe") || zerosAt(1))
        return QStringConverter::Utf16LE;
    if (start.starts_with("\xfe\xff") || zerosAt(0))
        return QStringConverter::Utf16BE;
    return std::nullopt;
}

} // namespace

LogParser::LogParser(BatchWriter &writer, EventSeries &events, Options options)
    : m_writer(writer)
    , m_events(events)
    , m_options(std::move(options))
    , m_text(std::make_unique<TextParser>(writer, m_options.rules, m_options.file, m_options.rank))
{}

LogParser::~LogParser() = default;

void LogParser::feed(std::string_view bytes)
{
    unpack(bytes, false);
}

void LogParser::finish()
{
    unpack({}, true);
    feedContent({}, true);
    m_text->finish();
    if (m_gunzip && !m_gunzip->isAtEnd())
        m_writer.notice(Tr::tr("The compressed file ends early; what it holds was read. Copy it again for the rest."));
    m_packingKnown = false;
    m_gunzip.reset();
    m_content = Content::Undecided;
    m_eventParser.reset();
}

bool LogParser::hasUnfinishedText() const
{
    return m_text->hasUnfinishedText() || !m_start.empty() || !m_packedStart.empty();
}

Training LogParser::training() const
{
    return m_text->training();
}

void LogParser::unpack(std::string_view bytes, bool atEnd)
{
    std::string start;
    if (!m_packingKnown) {
        if (m_packedStart.append(bytes).size() < 3 && !atEnd)
            return;
        bytes = start = std::exchange(m_packedStart, {});
        m_packingKnown = true;
        if (bytes.starts_with("\x1f\x8b\x08"))
            m_gunzip = std::make_unique<Gunzip>();
    }
    if (!m_gunzip)
        feedContent(bytes, false);
    else if (const Result<> fed = m_gunzip->feed(bytes, [this](std::string_view plain) { feedContent(plain, false); });
             !fed)
        m_writer.notice(fed.error().text());
}

void LogParser::feedContent(std::string_view bytes, bool atEnd)
{
    std::string start;
    if (m_content == Content::Undecided) {
        // An event file and UTF-16 both show a zero or a byte order mark within four bytes.
        const std::string_view head = std::string_view(m_start.append(bytes)).substr(0, 4);
        const bool isPlainText = head.size() == 4 && head.find('\0') == head.npos;
        if (m_start.size() < EventParser::HeaderBytes && !isPlainText && !atEnd)
            return;
        decideContent();
        bytes = start = std::exchange(m_start, {});
    }
    if (m_content == Content::Events)
        m_eventParser->feed(bytes);
    else if (m_content == Content::Utf16)
        feedText(viewOf(QString(m_utf16(QByteArrayView(bytes.data(), std::ssize(bytes)))).toUtf8()));
    else
        feedText(bytes);
}

void LogParser::decideContent()
{
    m_content = Content::Text;
    // Every event file starts with a short record, so one whose first checksum is damaged still shows itself.
    const bool startsLikeEvents = m_start.size() >= EventParser::HeaderBytes && m_start[0] != '\0'
                                  && m_start.compare(1, 7, std::string(7, '\0')) == 0;
    if (EventParser::recognizes(m_start) || startsLikeEvents) {
        m_content = Content::Events;
        m_eventParser = std::make_unique<EventParser>(m_writer, m_events, m_options.file);
    } else if (const auto form = utf16Form(m_start)) {
        m_content = Content::Utf16;
        m_utf16 = QStringDecoder(*form);
    }
}

void LogParser::feedText(std::string_view text)
{
    if (m_options.textSink && !text.empty())
        m_options.textSink(text, m_gunzip || m_content == Content::Utf16);
    m_text->feed(text);
}

} // namespace trainscope
