#pragma once

#include "core/formats/Rules.h"
#include "core/logs/FilePosition.h"
#include "core/logs/LogText.h"
#include "core/series/BatchWriter.h"

#include <map>

namespace trainscope {

class EventSeries;

/// The half of a Run that works off the main thread, on the run's strand: it stores each chunk in the mirror, parses
/// it, and indexes its lines.
class RunReader
{
public:
    /// What one call has changed.
    struct Update
    {
        Batch batch;
        std::vector<TextBlock> blocks;
        qint64 parsedBytes = 0;
        bool hasUnfinishedText = false;
        Training training = Training::NotSeen;
    };

    struct Opened
    {
        FilePosition position;
        qint64 mirroredBytes = 0;
        qint64 modified = 0; ///< When the mirror last grew, in Unix seconds.
    };

    explicit RunReader(RuleSet rules);
    ~RunReader();

    /// `name` is the file's path within the run. With an empty `mirrorFolder`, nothing is stored.
    Result<Opened> open(int number, const QString &name, int rank, const QString &mirrorFolder);

    /// Parses the next piece of what the mirror already holds.
    Result<Update> replay(int number);

    Result<> store(int number, const Chunk &chunk);
    Update parse(int number, const Chunk &chunk);
    /// Parses a last line that has no line end.
    Update finish(int number);

    /// Where the text of a mirror's lines is read from.
    static LogText emptyText(const QString &mirrorFolder);

private:
    struct File;

    void index(File &file, std::string_view text, bool isConverted);
    Update takeUpdate(File &file);

    RuleSet m_rules;
    BatchWriter m_writer;
    std::map<QString, std::unique_ptr<EventSeries>> m_eventSeries; ///< By folder.
    std::map<int, std::unique_ptr<File>> m_files;
};

} // namespace trainscope
