#include "widgets/transfers/TransferActions.h"

#include "core/base/Text.h"
#include "core/transfers/TransferText.h"
#include "widgets/common/Questions.h"
#include "widgets/theme/Theme.h"

#include <QDesktopServices>
#include <QUrl>
#include <QWidget>

namespace trainscope::transferActions {

using State = Transfer::State;

TextTable::Cell stateCell(const Transfer &transfer, const TransferQueue &queue)
{
    const Transfer::Record &record = transfer.record();
    const theme::Colors &colors = theme::colors();
    const std::optional<double> fraction =
        record.total > 0 ? std::optional(double(record.done) / double(record.total)) : std::nullopt;
    const QString progress = describeProgress(transfer);
    const auto withProgress = [&progress](const QString &word) {
        return progress.isEmpty() ? word : word + QStringLiteral(" · ") + progress;
    };
    const Error error = record.error.value_or(Error());

    switch (record.state) {
    case State::Queued: {
        const bool isCutOff = record.error || !queue.isHostLive(record.hostId);
        return {withProgress(isCutOff ? Tr::tr("Waiting for the host") : Tr::tr("Queued")),
                isCutOff ? colors.warning : colors.muted, fraction, error.text()};
    }
    case State::Running:
        return {progress.isEmpty() ? Tr::tr("Starting…") : progress, colors.text, fraction.value_or(0)};
    case State::Paused:
        return {withProgress(Tr::tr("Paused")), colors.muted, fraction};
    case State::Failed:
        return {Tr::tr("Failed: %1").arg(error.text()), colors.danger};
    case State::Blocked:
        return {Tr::tr("Not replaced: %1").arg(describeConflicts(record.receipt)), colors.warning};
    case State::Done:
        break;
    }
    const Receipt &receipt = record.receipt;
    const QString remarks = describeRemarks(receipt);
    return {joinNonEmpty({Tr::tr("Done"), describeReceipt(receipt), remarks}, QStringLiteral(" · ")),
            receipt.isHashed && remarks.isEmpty() ? colors.good : colors.warning};
}

QList<Choice> choicesFor(Transfer &transfer, TransferQueue &queue, QWidget *parent)
{
    const auto choice = [self = QPointer(&transfer)](const QString &text, std::function<void(Transfer &)> act) {
        return Choice{text, [self, act] {
                          if (self)
                              act(*self);
                      }};
    };
    const auto retry = [](Transfer &self) { self.retry(); };
    const auto remove = [&queue](Transfer &self) { queue.remove(self); };
    const auto replace = [parent](Transfer &self) {
        questions::confirm(parent, &self, describeConflicts(self.record().receipt),
                           Tr::tr("What is replaced cannot be brought back."), Tr::tr("Replace"),
                           [&self] { self.retry(true); });
    };
    const auto show = [](Transfer &self) {
        QDesktopServices::openUrl(QUrl::fromLocalFile(self.record().request.destination));
    };

    const Choice cancel = choice(Tr::tr("Cancel"), remove);
    switch (transfer.state()) {
    case State::Queued:
    case State::Running:
        return {choice(Tr::tr("Pause"), &Transfer::pause), cancel};
    case State::Paused:
        return {choice(Tr::tr("Resume"), retry), cancel};
    case State::Failed:
        return {choice(Tr::tr("Retry"), retry), cancel};
    case State::Blocked:
        return {choice(Tr::tr("Replace…"), replace), choice(Tr::tr("Retry"), retry), cancel};
    case State::Done:
        break;
    }
    return transfer.record().request.isUpload ? QList<Choice>() : QList{choice(Tr::tr("Show in folder"), show)};
}

} // namespace trainscope::transferActions
