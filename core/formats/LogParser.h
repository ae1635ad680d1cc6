#pragma once

#include "core/formats/Rules.h"
#include "core/series/BatchWriter.h"

#include <QStringDecoder>

#include <functional>

namespace trainscope {

class EventParser;
class EventSeries;
class Gunzip;
class TextParser;

/// Reads one log of any kind. It unpacks gzip, tells event files from text, and converts UTF-16, all by content.
/// Used by one thread at a time.
class LogParser
{
public:
    /// Gets the log's text, in UTF-8 or GBK. `isConverted` says that these are not the bytes that were fed.
    using TextSink = std::function<void(std::string_view text, bool isConverted)>;

    struct Options
    {
        RuleSet rules;
        int file = 0;
        int rank = -1;
        TextSink textSink;
    };

    LogParser(BatchWriter &writer, EventSeries &events, Options options);
    ~LogParser();
    Q_DISABLE_COPY_MOVE(LogParser)

    void feed(std::string_view bytes);
    /// Reads what was waiting for its end. Whatever is fed next is another file of the same log.
    void finish();
    bool hasUnfinishedText() const;
    Training training() const;

private:
    enum class Content { Undecided, Text, Utf16, Events };

    void unpack(std::string_view bytes, bool atEnd);
    void feedContent(std::string_view bytes, bool atEnd);
    void decideContent();
    void feedText(std::string_view text);

    BatchWriter &m_writer;
    EventSeries &m_events;
    Options m_options;
    std::unique_ptr<TextParser> m_text;

    // Of the current file.
    std::string m_packedStart;
    bool m_packingKnown = false;
    std::unique_ptr<Gunzip> m_gunzip;
    std::string m_start;
    Content m_content = Content::Undecided;
    QStringDecoder m_utf16;
    std::unique_ptr<EventParser> m_eventParser;
};

} // namespace trainscope
