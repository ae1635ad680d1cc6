#pragma once

#include "core/formats/ColumnTable.h"
#include "core/formats/CsvTable.h"
#include "core/formats/RecordShape.h"
#include "core/formats/Rules.h"

namespace trainscope {

/// All that follows from a line's skeleton.
struct LineShape
{
    /// One way to read the line, which holds if the guards do.
    struct Reading
    {
        std::vector<Guard> guards;
        std::vector<RecordShape> records;
    };

    /// A line that is a table's row, given a header.
    struct Row
    {
        ColumnRow columns;
        Pairs rest;
        QStringList header; ///< The one that `record` was made for.
        RecordShape record;
    };

    std::vector<Reading> readings; ///< The last has no guards.
    std::unique_ptr<Row> row;
    QList<QStringList> columnHeaders;
    std::unique_ptr<CsvTable> csvHeader;
    bool isTooDeep = false;
    bool mayBeFault = false; ///< Its lines are worth trying against the failure signatures.
    int settingsReads = 0;

    /// Learns the shape of the scanner's last line.
    static LineShape learn(const LineScanner &scanner, const RuleSet &rules, Vocabulary &vocabulary);

    std::vector<RecordShape> &recordsFor(std::span<const Slot> numbers);
};

} // namespace trainscope
