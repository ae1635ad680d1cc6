#include "core/store/DecodedCodec.h"

#include "core/store/Fields.h"

#include <QMap>

// Each struct is taken apart by a structured binding, so that a new member does not compile until it is named here.
namespace trainscope {

namespace {

template<typename Transfer>
void transferInfo(Transfer &transfer, SeriesInfo &info)
{
    auto &[name, measure, role, phase, rank, unit, priority, file, isShare, runningMean, isQuality, isTest, isFinalPass,
           isOfBar, isInternal, duplicate, counts, naming, better, derivedFrom, batchSize] = info;
    transfer(name, measure, role, phase, rank, unit, priority, file, isShare, runningMean, isQuality, isTest,
             isFinalPass, isOfBar, isInternal, duplicate, counts, naming, better, derivedFrom, batchSize);
}

template<typename Transfer>
void transferState(Transfer &transfer, OutputState &state)
{
    auto &[progress, bar, epochLength, opened, training, saysDone, incident, doubt, endsInRecord, isBuffered, labels] =
        state;
    auto &[tracker, id, name, group, tags, notes, project] = labels;
    transfer(endsInRecord, isBuffered, tracker, id, name, group, tags, notes, project);

    bool hasIncident = incident.has_value();
    transfer(progress, bar, epochLength, opened, training, saysDone, doubt, hasIncident);
    if (!hasIncident)
        return;
    auto &[cause, level, rank, isFinal, isAtLaunch] = incident ? *incident : incident.emplace();
    auto &[kind, message, isCertain, line, file] = cause;
    transfer(level, rank, isFinal, isAtLaunch, kind, message, isCertain, line, file);
}

} // namespace

template<typename Transfer>
void DecodedCodec::transferColumn(Transfer &transfer, ColumnBytes &column)
{
    std::size_t blockCount = column.m_blocks.size();
    transfer(column.m_size, blockCount);
    column.m_blocks.resize(blockCount);
    for (ColumnBytes::Block &block : column.m_blocks)
        transfer(block.stored);
    if (blockCount > 0)
        transfer(column.m_pinnedIndexes, column.m_pinned);
}

template<typename Transfer>
void DecodedCodec::transferTrack(Transfer &transfer, Track &track)
{
    auto &[info, serial, revision, stepping, values, rows, spans, median, leaves, scanned, stretches, openStretch,
           overall] = track;
    transferInfo(transfer, info);
    transfer(stepping, spans, median, scanned, openStretch, overall);
    transferColumn(transfer, values);
    transferColumn(transfer, rows);
    transferColumn(transfer, stretches);
    transferColumn(transfer, leaves);
}

template<typename Transfer>
void DecodedCodec::transferAll(Transfer &transfer, Decoded &decoded)
{
    auto &[tracks, rows, scales, scalesRevision, fileStarts, settings, notices, state, media, problemLines, startTime,
           endTime, longestPause] = decoded;
    std::size_t trackCount = tracks.size();
    transfer(trackCount, scales, fileStarts, settings, notices, problemLines, startTime, endTime, longestPause);
    transferState(transfer, state);
    transferColumn(transfer, rows);
    transfer(media.names);
    transferColumn(transfer, media.items);
    transferColumn(transfer, media.bytes);
    for (std::size_t i = 0; i < trackCount; ++i)
        transferTrack(transfer, Transfer::Reads ? tracks.emplace_back(SeriesInfo()) : tracks[i]);
}

void DecodedCodec::write(FieldWriter &writer, Decoded &decoded)
{
    transferAll(writer, decoded);
}

void DecodedCodec::read(FieldReader &reader, Decoded &decoded)
{
    transferAll(reader, decoded);
}

} // namespace trainscope
