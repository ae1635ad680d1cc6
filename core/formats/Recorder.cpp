#include "core/formats/Recorder.h"
#include "core/base/Units.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace trainscope {

namespace {

/// How many lines after a sign of evaluation a nameless result still belongs to it.
constexpr quint32 EvalReach = 4;

constexpr std::size_t MaxStatements = 140'000;
/// Before this share of a known total, "Done!" is about something else.
constexpr double NearEnd = 0.98;

bool samePlace(const Row &a, const Row &b)
{
    return a.count == b.count && a.pass == b.pass && a.scale == b.scale;
}

} // namespace

Recorder::Recorder(BatchWriter &writer)
    : m_writer(writer)
    , m_bars(writer)
    , m_tracks(1)
{}

void Recorder::record(RecordShape &shape, std::span<const Slot> numbers, const LineOrigin &origin)
{
    using Kind = RecordShape::Kind;
    if (shape.isHistory && m_firstRecordLine > 0 && origin.line != m_firstRecordLine)
        return;
    const int rank =
        rankIndex(static_cast<int>(std::min<qint64>(countIn(numbers, shape.rankSlot, origin.rank), INT_MAX)));
    // An indented "loss: 1.0" before anything has run is a loss's weight.
    const bool mayBeSetting = shape.isIndented && m_records == 0 && shape.phase != Phase::Eval && !shape.step
                              && !shape.epoch && !m_ranks[rank].timeline.hasAnnouncement();
    m_lastIsStray = m_lastIsStray && !shape.step;
    if (shape.kind == Kind::Metrics && shape.isIndented && !shape.seen && !mayBeSetting) {
        if (std::optional<Probation::Candidate> earlier = m_probation.release(shape, numbers))
            admit(*earlier);
    }
    if (shape.kind == Kind::Metrics && !mayBeSetting)
        takeMetrics(shape, numbers, origin, rank);
    else if (shape.kind >= Kind::Doubtful)
        takeDoubtful(shape, numbers, origin, rank);
    else if (shape.kind == Kind::Label)
        takeLabel(shape, numbers, m_ranks[rank]);

    if (shape.kind != Kind::Nothing && shape.kind != Kind::Doubtful && shape.phase == Phase::Eval)
        m_evalLine = origin.line;
    if (shape.ending != RecordShape::Ending::None)
        takeEnding(shape.ending);
}

/// A script that has said "Done!" before says it after each part of its work.
void Recorder::takeEnding(RecordShape::Ending ending)
{
    if (ending == RecordShape::Ending::Surely) {
        m_finished = m_finished || m_records > 0;
        return;
    }
    const Rank &rank = m_ranks.front();
    if (!m_hasSaidDone && rank.records > 1 && !(rank.timeline.progress().fraction < NearEnd))
        m_doneAt = rank.records;
    m_hasSaidDone = true;
}

void Recorder::endFile()
{
    if (m_isHistoryFile)
        m_firstRecordLine = 0;
}

int Recorder::rankIndex(int number)
{
    // Lines without a tag come from the first rank.
    const int key = std::max(number, 0);
    if (m_ranks.empty() || std::max(m_ranks[m_lastRank].number, 0) != key) {
        if (!m_rankIndexes.contains(key) && m_ranks.size() < MaxRanks) {
            m_rankIndexes.emplace(key, static_cast<int>(m_ranks.size()));
            m_ranks.push_back({number, Timeline(m_writer)});
        }
        const auto found = m_rankIndexes.find(key);
        m_lastRank = found == m_rankIndexes.end() ? MaxRanks - 1 : found->second;
    }
    m_tagged = number >= 0;
    return m_lastRank;
}

void Recorder::takeLabel(const RecordShape &shape, std::span<const Slot> numbers, Rank &rank)
{
    const Counters counters = countersOf(shape, numbers);
    if (shape.phase == Phase::Eval) {
        if (counters.hasStep() && counters.steps == 0 && counters.kind != CounterKind::Batch
            && !rank.timeline.hasPrintedSteps())
            rank.timeline.announce(counters);
        return;
    }
    m_evalLine = shape.isBar && !shape.phase ? m_evalLine : 0;
    if (!shape.isBar) {
        m_inFinalBar = false;
        return rank.timeline.announce(counters);
    }

    rank.timeline.passBar(counters);
    if (counters.hasStep() && !shape.isOtherWork) {
        const double rate = shape.rateSlot >= 0 ? numbers[shape.rateSlot].value : Unknown;
        m_bars.see({counters.step, counters.steps, shape.rateIsStepTime ? 1 / rate : rate,
                    rank.timeline.hasAnnouncement(), rank.timeline.attempt()});
    }
}

void Recorder::takeDoubtful(RecordShape &shape, std::span<const Slot> numbers, const LineOrigin &origin, int rank)
{
    Timeline &timeline = m_ranks[rank].timeline;
    const Counters counters = countersOf(shape, numbers);
    const bool admitted = m_probation.isAdmitted(shape);
    if (admitted && (!m_hasEvidence || (shape.step && shape.stepKind != CounterKind::Batch))) {
        takeMetrics(shape, numbers, origin, rank);
        return;
    }
    Row row = timeline.peek(counters);
    row.line = origin.line;
    row.time = timeOf(shape, numbers, origin);
    if (admitted) {
        if (!isDuplicate(shape, numbers, counters, row.time, rank))
            write(shape, numbers, {row}, rank);
        return;
    }
    if (shape.isBar && shape.phase != Phase::Eval)
        timeline.passBar(counters);
    else if ((counters.hasEpoch() || shape.announces) && shape.phase != Phase::Eval && !(counters.epoch < row.epoch))
        timeline.announce(counters);
    if (auto candidate = m_probation.hold(shape, {{numbers.begin(), numbers.end()}, row, rank}, m_hasEvidence))
        admit(*candidate);
}

void Recorder::admit(Probation::Candidate &candidate)
{
    for (const Probation::Sighting &sighting : candidate.sightings) {
        if (m_hasEvidence)
            write(candidate.shape, sighting.numbers, {sighting.row}, sighting.rank);
        else
            takeMetrics(candidate.shape, sighting.numbers, {sighting.row.line, -1, sighting.row.time}, sighting.rank);
    }
}

/// Keras' evaluate() draws the same bar as training does, and Ultralytics validates its best weights once more.
bool Recorder::isFinalPass(RecordShape &shape, const Counters &counters, int rank)
{
    if (shape.fields.front().info.isFinalPass)
        return false;
    const Timeline &timeline = m_ranks[rank].timeline;
    if ((shape.isBar || (shape.step && !shape.epoch)) && !shape.phase) {
        m_inFinalBar = m_inFinalBar || timeline.followsLastEpoch(counters);
        return m_inFinalBar;
    }
    return shape.seen && m_finished && shape.phase == Phase::Eval && !shape.step
           && trackOf(shape.fields.front(), rank).trainingRecords == m_ranks[rank].records;
}

void Recorder::takeMetrics(RecordShape &shape, std::span<const Slot> numbers, const LineOrigin &origin, int rank)
{
    Rank &owner = m_ranks[rank];
    const Counters counters = countersOf(shape, numbers);
    if (isFinalPass(shape, counters, rank))
        return takeMetrics(shape.asFinalPass(), numbers, origin, rank);

    if (!shape.seen)
        meet(shape, counters, owner, origin.line);
    if (!shape.seen)
        return;

    const double time = timeOf(shape, numbers, origin);
    if (isDuplicate(shape, numbers, counters, time, rank))
        return;

    const Phase phase = shape.phase.value_or(Phase::Train);
    const int attempt = owner.timeline.attempt();
    Timeline::Placement placement = owner.timeline.place(
        counters, phase, !counters.hasStep() || phase == Phase::Eval ? repeatsPosition(shape, rank) : false);
    if (placement.isEcho)
        return;
    placement.row.line = origin.line;
    placement.row.time = time;
    m_bars.noteRecord(owner.timeline.epochsDoneBy(counters), phase);

    if (m_probation.hasRecent() && shape.kind == RecordShape::Kind::Metrics) {
        const bool afterTraining = std::exchange(m_hasEvidence, true);
        for (Probation::Candidate &candidate :
             m_probation.trainingGoesOn(afterTraining, owner.timeline.attempt() != attempt))
            admit(candidate);
    }
    m_hasEvidence = m_hasEvidence || shape.kind == RecordShape::Kind::Metrics;
    if (m_firstRecordLine == 0) {
        m_firstRecordLine = origin.line;
        m_isHistoryFile = shape.isHistory;
    }
    m_evalBatches = placement.isEvalBatch;
    if (phase == Phase::Train) {
        m_evalLine = 0;
        // A bar may be drawn once more after the words that end training.
        const bool isRedrawn = shape.isBar && samePlace(trackOf(shape.fields.front(), rank).row, placement.row);
        m_finished = m_finished && (isRedrawn || (!placement.ownStep && !counters.hasEpoch()));
        ++owner.records;
    }
    write(shape, numbers, placement, rank);
}

/// Settles the phase of a new shape. It stays unseen if it only sums up the run.
void Recorder::meet(RecordShape &shape, const Counters &counters, const Rank &rank, quint32 line)
{
    if (const auto known = m_statements.find(shape.signature); known != m_statements.end()) {
        if (known->second && !shape.phase)
            shape.setPhaseWhereNotGiven(*known->second);
        shape.seen = true;
        return;
    }
    // After the end, a new kind of line about training sums up the whole run.
    const bool sumsUp = m_finished && !shape.step && !shape.epoch;
    if (sumsUp && shape.phase == Phase::Train)
        return;
    const bool wasOpen = !shape.phase;
    if (sumsUp && wasOpen && std::ranges::all_of(shape.fields, &FieldShape::leads))
        shape.setPhaseWhereNotGiven(Phase::Eval);
    inferPhase(shape, counters, rank, line);
    shape.seen = true;
    if (wasOpen && m_statements.size() < MaxStatements)
        m_statements.emplace(shape.signature, shape.phase);
}

/// A result that names no phase, such as "accuracy 76.1", is evaluation's if it first comes right after one, or if it
/// comes more seldom than the training loss and apart from it.
void Recorder::inferPhase(RecordShape &shape, const Counters &counters, const Rank &rank, quint32 line) const
{
    const auto has = [&shape](Role role) {
        return std::ranges::any_of(shape.fields, [role](const FieldShape &field) { return field.info.role == role; });
    };
    const bool follows = m_evalLine > 0 && line - m_evalLine <= EvalReach
                         && (m_evalBatches || rank.hasLoss || (line - m_evalLine == 1 && !has(Role::Loss)));
    const bool countsTraining =
        (shape.step && shape.stepKind != CounterKind::Batch) || (shape.epoch && has(Role::Loss));
    // A validation may give the epoch as its step.
    const bool countsEpochs = rank.hasLoss && !has(Role::Loss) && !shape.epoch && rank.timeline.lagsBehind(counters);
    const bool standsApart = !shape.step && !has(Role::Loss) && (rank.lossPoints > 1 || rank.endsInEvaluation);
    if (!shape.phase && ((follows && !countsTraining) || countsEpochs || standsApart) && !has(Role::LearningRate)
        && std::ranges::any_of(shape.fields, &FieldShape::leads))
        shape.setPhaseWhereNotGiven(Phase::Eval);
}

bool Recorder::isDuplicate(RecordShape &shape, std::span<const Slot> numbers, const Counters &counters, double time,
                           int rank)
{
    if (shape.isBar)
        return false;
    for (FieldShape &field : shape.fields) {
        const Track &track = trackOf(field, rank);
        if (track.points == 0 || !isSameValue(track.value, valueIn(field, numbers)))
            return false;
    }
    const Track &last = trackOf(shape.fields.front(), rank);
    if (counters.hasStep())
        return last.step == counters.step && (!counters.hasEpoch() || last.row.epoch == counters.epoch)
               && (last.record == m_records || last.row.count == counters.step);
    if (counters.hasEpoch() && (last.row.epoch != counters.epoch || last.repeatsInEpoch))
        return false;
    // Two handlers print it with different prefixes, or at the very same instant.
    return last.record == m_records
           && (counters.hasEpoch() || last.signature != shape.signature
               || (time == last.row.time && time != std::floor(time)));
}

/// Whether the record must be a new step, in a log that prints none. The training loss decides where there is one.
bool Recorder::repeatsPosition(RecordShape &shape, int rank)
{
    const Rank &owner = m_ranks[rank];
    return std::ranges::any_of(shape.fields, [&](FieldShape &field) {
        const bool decides = !owner.hasLoss || (field.info.role == Role::Loss && field.info.phase == Phase::Train);
        const Track &track = trackOf(field, rank);
        return decides && track.points > 0 && owner.timeline.isAt(track.row);
    });
}

void Recorder::write(RecordShape &shape, std::span<const Slot> numbers, const Timeline::Placement &placement, int rank)
{
    Rank &owner = m_ranks[rank];
    const Row &row = placement.row;
    const quint32 rowIndex = m_writer.addRow(row);
    const qint64 step = stepIn(shape, numbers);
    const bool barIsRunning = shape.isBar && step < countIn(numbers, shape.step.totalSlot, 0, shape.step.totalFactor);
    ++m_records;
    m_lastIsStray =
        !shape.step && !shape.epoch && owner.hasLoss
        && std::ranges::all_of(shape.fields, [](const FieldShape &field) { return field.info.role == Role::Other; });

    for (FieldShape &field : shape.fields) {
        Track &track = trackOf(field, rank);
        const double value = valueIn(field, numbers);
        // A training bar goes on showing the last evaluation's result.
        const bool isStale =
            barIsRunning && field.info.phase == Phase::Eval && track.points > 0 && isSameValue(track.value, value);
        if (track.series < 0 || isStale)
            continue;

        const bool collides = track.points > 0 && samePlace(track.row, row);
        if (!placement.ownStep) {
            track.repeatsInEpoch = track.repeatsInEpoch || (track.points > 0 && track.row.epoch == row.epoch);
            track.collisions += collides && !shape.isBar ? 1 : 0;
            const bool isCounted = track.collisions > 1 && track.collisions * 3 > track.points;
            m_writer.setStepping(track.series, isCounted ? Stepping::Counted : Stepping::Borrowed);
        }
        if (placement.isEvalBatch && field.info.runningMean && field.leads && (collides || track.passTrack >= 0))
            writePassMean(field, track, rowIndex, row, value, rank);
        put(track, rowIndex, row, value, collides && shape.isBar);
        track.record = m_records;
        track.trainingRecords = owner.records;
        track.signature = shape.signature;
        track.step = step;
        if (field.leads && shape.phase != Phase::Eval)
            owner.endsInEvaluation = field.info.phase == Phase::Eval;
        if (field.info.role == Role::Loss && field.info.phase == Phase::Train)
            owner.lossPoints = track.points;
    }
}

/// The running mean on an evaluation's last batch is its result, and often the only one printed.
void Recorder::writePassMean(const FieldShape &field, Track &track, quint32 rowIndex, const Row &row, double value,
                             int rank)
{
    if (track.passTrack < 0) {
        SeriesInfo info = field.info;
        info.name.replace("(mean)", "(pass)");
        info.runningMean = false;
        --info.priority;
        track.passTrack = findTrack(field.key + "\npass", info, field.qualifier, rank);
    }
    Track &pass = m_tracks[track.passTrack];
    if (pass.series < 0)
        return;
    m_writer.setStepping(pass.series, Stepping::Borrowed);
    put(pass, rowIndex, row, value, pass.points > 0 && samePlace(pass.row, row));
}

inline void Recorder::put(Track &track, quint32 rowIndex, const Row &row, double value, bool replaces)
{
    if (replaces)
        m_writer.removeLast(track.series);
    else
        ++track.points;
    m_writer.append(track.series, rowIndex, value);
    track.value = value;
    track.row = row;
}

inline Recorder::Track &Recorder::trackOf(FieldShape &field, int rank)
{
    if (std::ssize(field.tracks) <= rank)
        field.tracks.resize(rank + 1, -1);
    if (field.tracks[rank] < 0)
        field.tracks[rank] = findTrack(field.key, field.info, field.qualifier, rank);
    return m_tracks[field.tracks[rank]];
}

int Recorder::findTrack(const QString &key, SeriesInfo info, const QString &qualifier, int rank)
{
    const QString fullKey = key + u'\n' + phaseId(info.phase) + QString::number(rank);
    if (const int known = m_trackIndexes.value(fullKey))
        return known;

    Rank &owner = m_ranks[rank];
    owner.hasLoss = owner.hasLoss || (info.role == Role::Loss && info.phase == Phase::Train);

    if (m_tagged || owner.number > 0)
        info.rank = std::max(owner.number, 0);
    const int series = m_writer.addSeries(std::move(info), qualifier);
    if (series < 0)
        return 0;
    m_tracks.push_back({series});
    return *m_trackIndexes.insert(fullKey, static_cast<int>(m_tracks.size()) - 1);
}

std::optional<double> Recorder::position() const
{
    if (m_lastIsStray)
        return std::nullopt;
    if (m_records == 0)
        return 0;
    const Progress progress = std::ranges::max_element(m_ranks, {}, &Rank::records)->timeline.progress();
    // Each rank may flush a few lines of one evaluation batch.
    const qint64 batches = m_evalLine > 0 ? m_records / std::ssize(m_ranks) : 0;
    return double(progress.step) + double(batches) / 2;
}

void Recorder::report()
{
    if (m_records == 0)
        return;
    OutputState &state = m_writer.state();
    const bool hasLoss = std::ranges::any_of(m_ranks, &Rank::hasLoss);
    state.training = m_finished ? Training::Finished : hasLoss ? Training::UnderWay : Training::NotSeen;
    state.saysDone = m_doneAt == m_ranks.front().records;
    state.progress = std::ranges::max_element(m_ranks, {}, &Rank::records)->timeline.progress();
}

} // namespace trainscope
