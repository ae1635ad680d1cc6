#include "widgets/checkpoints/CheckpointTable.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/checkpoints/CheckpointFetcher.h"
#include "core/devices/ToolJson.h"
#include "core/runs/Results.h"
#include "core/runs/Run.h"
#include "core/transfers/TransferText.h"
#include "widgets/common/SortMenu.h"
#include "widgets/theme/Theme.h"
#include "widgets/transfers/TransferActions.h"

#include <QHeaderView>

#include <algorithm>
#include <cmath>

namespace trainscope {

using Local = CheckpointFetcher::Local;

CheckpointTable::CheckpointTable()
    : TextTable(tr("Checkpoints"),
                {tr("Checkpoint"), {}, tr("Epoch"), tr("Step"), tr("Loss"), {}, tr("Size"), tr("Age"), tr("State")},
                State)
{
    setSelectionMode(ExtendedSelection);
    setContextMenuPolicy(Qt::CustomContextMenu);
    setTextElideMode(Qt::ElideRight);
    addSortMenu(*this);
    header()->setSectionsClickable(true);
    header()->setSortIndicator(-1, Qt::DescendingOrder);
    connect(header(), &QHeaderView::sortIndicatorChanged, this, [this] {
        header()->setSortIndicatorShown(true);
        emit orderChanged();
    });
}

void CheckpointTable::sort(QList<RatedCheckpoint> &checkpoints) const
{
    const int column = header()->sortIndicatorSection();
    const double sign = header()->sortIndicatorOrder() == Qt::AscendingOrder ? 1 : -1;
    const auto figureOf = [column](const RatedCheckpoint &each) -> std::optional<double> {
        switch (column) {
        case Loss:
            return each.loss;
        case Score:
            return each.score;
        case Size:
            return double(each.checkpoint.fingerprint().bytes);
        case Age:
            return double(-each.checkpoint.fingerprint().modified);
        default:
            return std::nullopt;
        }
    };
    if (column == Name)
        std::ranges::sort(checkpoints, naturalLess, [](const RatedCheckpoint &each) { return each.checkpoint.path(); });
    if (sign < 0)
        std::ranges::reverse(checkpoints);
    std::ranges::stable_sort(checkpoints, {}, [&](const RatedCheckpoint &each) {
        const double figure = sign * figureOf(each).value_or(Unknown);
        return std::isnan(figure) ? HUGE_VAL : figure;
    });
}

TextTable::Cell CheckpointTable::stateCell(const Checkpoint &checkpoint, const CheckpointFetcher &fetcher,
                                           const TransferQueue &queue)
{
    const theme::Colors &colors = theme::colors();
    const Local local = fetcher.copyOf(checkpoint);
    const QString flaw = checkpoint.isBeingWritten ? tr("Being written") : tr("Incomplete");
    if (local == Local::UnderWay)
        return transferActions::stateCell(*fetcher.transferOf(checkpoint), queue);
    if (local == Local::Awaited)
        return {checkpoint.isSaved() ? tr("Queued") : tr("%1; its download waits").arg(flaw),
                colors.warning,
                {},
                checkpoint.flaw};
    if (!checkpoint.isSaved())
        return {checkpoint.isBeingWritten ? flaw : flaw + ". " + checkpoint.flaw, colors.warning};
    switch (local) {
    case Local::Verified: {
        const Receipt &receipt = fetcher.transferOf(checkpoint)->record().receipt;
        return {joinNonEmpty({tr("Downloaded and verified"), describeRemarks(receipt)}, QStringLiteral(" · ")),
                colors.good,
                {},
                QDir::toNativeSeparators(receipt.targets.join(u'\n'))};
    }
    case Local::SizeChecked:
        if (fetcher.transferOf(checkpoint)->record().receipt.isOfObjects)
            return {tr("Downloaded; size and version checked"),
                    colors.warning,
                    {},
                    tr("The store has no checksum for an object that was uploaded in parts, or is encrypted.")};
        return {
            tr("Downloaded; only the size was checked"), colors.warning, {}, tr("The host has no tool for SHA-256.")};
    case Local::Outdated:
        return {tr("Changed since it was downloaded"), colors.warning};
    case Local::Gone:
        return {tr("The local copy was moved or changed"), colors.warning};
    default:
        return {checkpoint.doubt.isEmpty() ? tr("Complete") : tr("Saved; cannot be checked"),
                colors.muted,
                {},
                checkpoint.doubt};
    }
}

void CheckpointTable::show(const Run &run, QList<RatedCheckpoint> checkpoints, const CheckpointFetcher &fetcher,
                           const TransferQueue &queue)
{
    const Series *rating = goalOf(run);
    const auto count = [](std::optional<qint64> number) { return Cell{number ? formatCount(*number) : QString()}; };
    const auto value = [](std::optional<double> number) { return Cell{number ? formatValue(*number) : QString()}; };
    const bool hasOnePlace = std::ranges::all_of(checkpoints, [&](const RatedCheckpoint &each) {
        return each.checkpoint.place == checkpoints.front().checkpoint.place;
    });

    sort(checkpoints);
    QList<Entry> entries;
    for (const RatedCheckpoint &each : std::as_const(checkpoints)) {
        const Checkpoint &checkpoint = each.checkpoint;
        const QString name = printable(hasOnePlace ? checkpoint.name : joinPath(checkpoint.place, checkpoint.name));
        const QString details = tr("%1\nFiles: %2").arg(checkpoint.path(), formatCount(std::ssize(checkpoint.files)));
        const QString mark = each.isBest && each.isLatest ? tr("best, latest")
                             : each.isBest                ? tr("best")
                             : each.isLatest              ? tr("latest")
                                                          : QString();
        entries += Entry{checkpoint.path(),
                         {{fontMetrics().elidedText(name, Qt::ElideMiddle, width() / 3), {}, {}, details},
                          {mark, theme::colors().accent},
                          count(checkpoint.says.epoch),
                          count(each.step ? each.step : checkpoint.says.step),
                          value(each.loss),
                          value(each.score),
                          {formatBytes(checkpoint.fingerprint().bytes)},
                          {checkpoint.ageText()},
                          stateCell(checkpoint, fetcher, queue)}};
    }
    setEntries(entries);
    headerItem()->setText(Score,
                          rating ? fontMetrics().elidedText(run.nameOf(*rating), Qt::ElideLeft, 120) : QString());
    for (const Column column : {Mark, Epoch, Step, Loss, Score})
        setColumnHidden(column, std::ranges::all_of(entries, [column](const Entry &entry) {
                            return entry.cells[column].text.isEmpty();
                        }));
}

} // namespace trainscope
