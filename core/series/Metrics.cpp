#include "core/series/Metrics.h"

#include <cmath>

namespace trainscope {

void Metrics::assign(Content content)
{
    bool hasChanged = content.series.size() != m_content.series.size() || content.settings != m_content.settings
                      || content.batchSize != m_content.batchSize
                      || std::fmax(content.epochLength, 0) != std::fmax(m_content.epochLength, 0);
    std::vector<std::pair<quint64, qsizetype>> indexes;
    indexes.reserve(content.series.size());
    for (Series &series : content.series) {
        const Series *earlier = find(series.serial());
        series.m_metrics = this;
        series.follow(earlier);
        hasChanged =
            hasChanged || !earlier || series.revision() != earlier->revision() || series.info() != earlier->info();
        indexes.emplace_back(series.serial(), &series - content.series.data());
    }
    if (hasChanged)
        m_revision = nextSerial();
    m_content = std::move(content);
    std::ranges::sort(indexes);
    m_indexes = std::move(indexes);

    m_recordCount = 0;
    m_longestPause = 0;
    m_startTime = m_content.startTime;
    for (const std::shared_ptr<const Decoded> &output : m_content.outputs) {
        m_recordCount += output->rows().size();
        m_longestPause = std::max(m_longestPause, output->longestPause());
    }
    // A duplicate's clock may be another time zone's.
    for (const Series *each : series()) {
        if (!each->info().isDerived())
            m_startTime = std::fmin(m_startTime, each->row(0).time);
    }
}

std::shared_ptr<const Metrics> Metrics::snapshot() const
{
    Content content = m_content;
    QHash<const Decoded *, const Decoded *> outputCopies;
    QHash<const Track *, const Track *> trackCopies;
    for (std::shared_ptr<const Decoded> &output : content.outputs) {
        const auto copy = std::make_shared<const Decoded>(*output);
        outputCopies.insert(output.get(), copy.get());
        for (std::size_t i = 0; i < copy->tracks().size(); ++i)
            trackCopies.insert(&output->tracks()[i], &copy->tracks()[i]);
        output = copy;
    }
    for (Series &each : content.series) {
        for (Piece &piece : each.editPieces()) {
            piece.output = outputCopies.value(piece.output);
            piece.track = trackCopies.value(piece.track);
        }
    }

    const auto copy = std::make_shared<Metrics>();
    copy->assign(std::move(content));
    return copy;
}

std::vector<const Series *> Metrics::series() const
{
    std::vector<const Series *> all = seriesWithDuplicates();
    std::erase_if(all, [](const Series *each) { return each->info().duplicate; });
    return all;
}

std::vector<const Series *> Metrics::seriesWithDuplicates() const
{
    std::vector<const Series *> all;
    all.reserve(m_content.series.size());
    for (const Series &each : m_content.series)
        all.push_back(&each);
    return all;
}

const Series *Metrics::find(quint64 serial) const
{
    const auto index = std::ranges::lower_bound(m_indexes, std::pair(serial, qsizetype(0)));
    return index == m_indexes.end() || index->first != serial ? nullptr : &m_content.series[index->second];
}

const Series *Metrics::preferred(const std::function<bool(const Series &)> &eligible) const
{
    const Series *chosen = nullptr;
    for (const Series &candidate : m_content.series) {
        if (!candidate.info().duplicate && eligible(candidate) && (!chosen || isPreferred(candidate, *chosen)))
            chosen = &candidate;
    }
    return chosen;
}

const Series *Metrics::headline(Role role, Phase phase) const
{
    return preferred([=](const Series &each) { return each.info().role == role && each.info().phase == phase; });
}

double Metrics::percentFactor(const Series &series) const
{
    if (!series.info().isShare || series.info().unit == "%")
        return 1;

    // Early in training a percentage is below 1 too, so the output's other series of that measure have a say.
    const auto showsPercent = [&series](const Series &other) {
        const Piece &piece = other.pieces().front();
        if (other.info().measure != series.info().measure || piece.output != series.pieces().front().output)
            return false;
        return std::ranges::any_of(other.pieces(), [](const Piece &each) {
            const std::optional<qsizetype> highest = each.track->extreme(each.from, each.from + each.size, 1);
            return highest && each.factor * each.track->value(*highest) > 1;
        });
    };
    return std::ranges::any_of(m_content.series, showsPercent) ? 1 : 100;
}

} // namespace trainscope
