#include "core/formats/TaggedSeries.h"

#include "core/base/Encoding.h"
#include "core/base/Files.h"
#include "core/base/Text.h"

#include <QRegularExpression>

#include <cmath>

namespace trainscope {

namespace {

constexpr qsizetype MaxTagLength = 200;
constexpr std::size_t MostHeldPoints = 100'000;

/// add_scalars() writes each line of a chart under the chart's tag, to a folder that ends in the line's own name.
QString lineNameIn(const QString &folder, const QString &tag)
{
    const QString last = folder.section(u'/', -1);
    const QString start = QString(tag).replace(u'/', u'_') + u'_';
    if (last.startsWith(start))
        return last.sliced(start.size());
    return (u'/' + folder).endsWith(u'/' + tag + u'/' + last) ? last : QString();
}

} // namespace

TaggedSeries::TaggedSeries(BatchWriter &writer, QString folder, int rank)
    : m_writer(writer)
    , m_folder(std::move(folder))
    , m_rank(rank)
{}

void TaggedSeries::add(std::string_view tagName, qint64 step, double time, double value, int better)
{
    Tag *tag = tagNamed(tagName, step, value, better);
    if (!tag || tag->series < 0)
        return;

    const Point point{tag, step, time, value};
    const bool goesBack = step < tag->step && tag->attempt == m_scale.attempt;
    if (goesBack && m_loss && tag != m_loss && m_held.size() < MostHeldPoints) {
        m_held.push_back(point);
        return;
    }
    if (goesBack)
        restart();
    if (goesBack || tag == m_loss)
        fileHeld(goesBack);
    put(point);
    if (tag == m_loss)
        m_writer.state().training = Training::UnderWay;
}

void TaggedSeries::purgeFrom(qint64 step)
{
    if (m_row)
        restart();
    m_scale.purgesFrom = step;
}

void TaggedSeries::finish()
{
    fileHeld(false);
}

void TaggedSeries::restart()
{
    m_scale = {.attempt = m_scale.attempt + 1};
    m_scaleIndex.reset();
}

void TaggedSeries::fileHeld(bool hasRestarted)
{
    for (const Point &point : std::exchange(m_held, {})) {
        Tag &tag = *point.tag;
        if (hasRestarted) {
            put(point);
        } else if (tag.info.phase == Phase::Eval) {
            m_writer.setStepping(tag.series, Stepping::Counted);
            put(point);
        } else {
            if (tag.evalSeries < 0) {
                SeriesInfo info = tag.info;
                info.phase = Phase::Eval;
                tag.evalSeries = m_writer.addSeries(std::move(info));
            }
            if (tag.evalSeries >= 0)
                write(tag.evalSeries, point);
        }
    }
}

void TaggedSeries::put(const Point &point)
{
    point.tag->step = point.step;
    point.tag->attempt = m_scale.attempt;
    write(point.tag->series, point);
}

void TaggedSeries::write(int series, const Point &point)
{
    if (!m_scaleIndex)
        m_scaleIndex = m_writer.addScale(m_scale);
    if (!m_row || m_row->count != point.step || m_row->time != point.time || m_row->scale != *m_scaleIndex) {
        m_row = Row{.time = point.time > 0 ? point.time : Unknown, .scale = *m_scaleIndex};
        m_row->setPosition(0, point.step);
        m_rowIndex = m_writer.addRow(*m_row);
    }
    m_writer.append(series, m_rowIndex, point.value);
}

TaggedSeries::Tag *TaggedSeries::tagNamed(std::string_view bytes, qint64 step, double value, int better)
{
    if (const auto found = m_tags.find(bytes); found != m_tags.end())
        return &found->second;
    // Lightning writes this in place of a result that it does not have.
    if ((bytes == "hp_metric" && value == -1) || std::ssize(m_tags) > BatchWriter::MaxSeries)
        return nullptr;

    const QString name = printable(decodeText(bytes)).left(MaxTagLength);
    Tag &tag = m_tags.emplace(bytes, Tag{.info = describe(name), .attempt = m_scale.attempt}).first->second;
    if (better != 0)
        tag.info.better = better;

    Training &training = m_writer.state().training;
    if (m_vocabulary.is(WordClass::Closing, name))
        training = Training::Finished;
    // What is new about training after its end sums up the whole run.
    if (training == Training::Finished && tag.info.phase == Phase::Train)
        return &tag;

    if (const std::optional<CounterWord> counter = m_vocabulary.counter(name)) {
        if (counter->kind == CounterKind::Epoch)
            tag.info.counts = SeriesInfo::Counter::Epoch;
        else if (std::abs(value - double(step)) <= 1)
            tag.info.counts = SeriesInfo::Counter::Step;
    }
    tag.series = m_writer.addSeries(tag.info);
    if (!m_loss && tag.info.role == Role::Loss && tag.info.phase == Phase::Train)
        m_loss = &tag;
    return &tag;
}

SeriesInfo TaggedSeries::describe(const QString &tag)
{
    const QString line = lineNameIn(m_folder, tag);
    const QString name = line.isEmpty() ? tag : tag + u'_' + line;
    // A chart's tag may name both phases, so the line's own name speaks first.
    const bool lineHasRole = !line.isEmpty() && m_vocabulary.meaning(line).role != Role::Other;
    const QString &telling = lineHasRole ? line : tag;
    const Meaning meaning =
        m_vocabulary.is(WordClass::Aside, name) ? Meaning{Vocabulary::normalized(name)} : m_vocabulary.meaning(telling);

    std::optional<Phase> phase = m_vocabulary.phase(line);
    if (!phase)
        phase = m_vocabulary.phase(tag);
    if (!phase && line.isEmpty())
        phase = folderPhase();

    SeriesInfo info = meaning.describe(name, phase.value_or(meaning.usualPhase.value_or(Phase::Train)));
    info.isTest = m_vocabulary.is(WordClass::Test, line.isEmpty() ? tag : line);
    if (m_rank >= 0)
        info.rank = m_rank;
    return info;
}

std::optional<Phase> TaggedSeries::folderPhase()
{
    static const QRegularExpression namesPhase(R"(\A[a-z]+([_-]?\d+|_(on_|inner|set|logs?|results?|summar).*)?\z)",
                                               QRegularExpression::CaseInsensitiveOption);
    for (const QString &folder : {m_folder.section(u'/', -1), m_folder.section(u'/', -2, -2)}) {
        // A whole path runs through folders above the run's own, and people call an experiment "test".
        const bool mayNameRun = isAbsolutePath(m_folder)
                                && (folder != m_folder.section(u'/', -1) || m_vocabulary.is(WordClass::Test, folder));
        if (folder.contains(namesPhase) && !mayNameRun && m_vocabulary.phase(folder))
            return m_vocabulary.phase(folder);
    }
    return std::nullopt;
}

} // namespace trainscope
