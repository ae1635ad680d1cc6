#include "widgets/runs/StatusText.h"

#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/diagnosis/Explanation.h"
#include "core/runs/Run.h"
#include "core/runs/RunProgress.h"
#include "core/workspace/Machine.h"
#include "widgets/connection/ConnectionDialog.h"
#include "widgets/connection/KeysDialog.h"

#include <QApplication>
#include <QDateTime>

namespace trainscope {

using Connection = HostStatus::State;
using State = RunStatus::State;

QColor StatusText::color() const
{
    const theme::Colors &colors = theme::colors();
    const QColor byTone[] = {colors.muted, colors.good, colors.warning, colors.danger};
    return byTone[static_cast<int>(tone)];
}

QString StatusText::look() const
{
    return QStringList{"neutral", "good", "warning", "danger"}[static_cast<int>(tone)];
}

StatusText StatusText::of(const Host &host)
{
    switch (host.status().state) {
    case Connection::Offline:
        return {Tr::tr("offline")};
    case Connection::Connecting:
        return {Tr::tr("connecting…"), Tone::Warning};
    case Connection::Live:
        return {Tr::tr("live"), Tone::Good};
    case Connection::Stale:
        return {Tr::tr("stale"), Tone::Warning};
    case Connection::Waiting:
        return {Tr::tr("retry in %1 s").arg(host.status().retry.remainingTime() / 1000 + 1), Tone::Warning};
    case Connection::Failed:
        return {Tr::tr("not connected"), Tone::Danger};
    }
    return {};
}

StatusText StatusText::of(const RunStatus &status)
{
    const bool warns = status.state == State::Quiet || status.state == State::Offline || status.state == State::Stopped
                       || status.state == State::Vanished || status.cause == Cause::Kind::Nan;
    return {status.word(), status.state == State::Running && !warns                          ? Tone::Good
                           : status.state == State::Trouble || status.state == State::Failed ? Tone::Danger
                           : warns                                                           ? Tone::Warning
                                                                                             : Tone::Neutral};
}

StatusText StatusText::summaryOf(const Run &run)
{
    const RunStatus status = currentStatus(run);
    const Progress progress = progressOf(run);
    const QString why = status.state == State::Failed && status.cause ? phraseFor(*status.cause) : QString();
    QStringList parts;
    if (const std::optional<double> loaded = run.loadedFraction())
        parts += Tr::tr("Loading %1%").arg(int(*loaded * 100));
    else if ((status.state == State::Offline || status.state == State::Quiet) && status.age)
        parts += Tr::tr("last data %1 ago").arg(formatDuration(*status.age));
    else if (status.state == State::Running && progress.fraction >= 0)
        parts += Tr::tr("%1%").arg(int(progress.fraction * 100));
    else if (status.state == State::Running && progress.step > 0)
        parts += Tr::tr("step %1").arg(formatCount(progress.step));
    else
        parts += why.isEmpty() ? status.word() : Tr::tr("Failed: %1").arg(why);
    if (const Series *loss = run.headline(Role::Loss, Phase::Train); loss && why.isEmpty())
        parts += Tr::tr("loss %1").arg(formatValue(loss->last()));
    if (!run.parts().isEmpty())
        parts += Tr::tr("%1 logs joined").arg(run.parts().size() + 1);
    parts += run.spec().tags;
    return {parts.join(QStringLiteral(" · ")), of(status).tone == Tone::Danger ? Tone::Danger : Tone::Neutral};
}

RunStatus currentStatus(const Run &run)
{
    return RunStatus::of(run, QDateTime::currentSecsSinceEpoch());
}

std::optional<Banner::Content> connectionBanner(Machine &machine, Workspace &workspace)
{
    const HostStatus &status = machine.host().status();
    const auto connect = [target = QPointer(&machine)] {
        if (target)
            target->setConnected(true);
    };
    if (status.state == Connection::Offline)
        return {{Banner::Level::Notice,
                 {Tr::tr("%1 is disconnected.").arg(machine.spec().name), Tr::tr("Its runs show their local copies.")},
                 Tr::tr("Connect"),
                 connect}};
    if (!status.notice.isEmpty())
        return connectingBanner(machine.spec().name, status);
    if (!status.error)
        return std::nullopt;

    Banner::Content content{Banner::Level::Failure, *status.error, Tr::tr("Connect again"), connect};
    if (status.state != Connection::Failed) {
        content = {Banner::Level::Trouble, *status.error, Tr::tr("Try now"), connect};
        content.message.remedy += u' ' + Tr::tr("Trainscope keeps trying, and no line will be lost.");
    }
    if (machine.cloud() && status.state == Connection::Failed) {
        content.secondText = Tr::tr("Change keys…");
        content.second = [&workspace, place = machine.spec().cloud] {
            (new KeysDialog(workspace, place, QApplication::activeWindow()))->open();
        };
    }
    if (machine.login() && status.state != Connection::Stale) {
        content.secondText = ConnectionDialog::tr("Why can't I connect?");
        content.second = [target = QPointer(&machine)] {
            if (target)
                ConnectionDialog::openFor(*target, QApplication::activeWindow());
        };
    }
    return content;
}

} // namespace trainscope
