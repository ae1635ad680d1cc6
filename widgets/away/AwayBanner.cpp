#include "widgets/away/AwayBanner.h"

#include "core/away/Watchman.h"
#include "core/workspace/Workspace.h"
#include "widgets/away/ChannelsDialog.h"

namespace trainscope {

AwayBanner::AwayBanner(Workspace &workspace, Watchman &watchman)
    : m_workspace(workspace)
    , m_watchman(watchman)
{
    connect(&watchman, &Watchman::switchOffChanged, this, &AwayBanner::refresh);
    connect(&watchman.outbox(), &Outbox::changed, this, &AwayBanner::refresh);
    connect(&workspace, &Workspace::structureChanged, this, &AwayBanner::refresh, Qt::QueuedConnection);
    refresh();
}

void AwayBanner::refresh()
{
    QList<Content> contents;
    for (Machine *machine : m_workspace.machines()) {
        const AutoSwitchOff *switchOff = m_watchman.switchOffOf(*machine);
        if (!switchOff || switchOff->stage() < AutoSwitchOff::Stage::Announcing)
            continue;
        const auto cancel = [this, armed = QPointer(machine)] {
            if (armed)
                m_watchman.disarm(*armed);
        };
        contents += {Level::Trouble,
                     {tr("%1 is about to be switched off.").arg(machine->spec().name), switchOff->status()},
                     tr("Keep it on"),
                     cancel};
    }
    for (const Channel &channel : m_watchman.outbox().activeChannels()) {
        if (channel.problem) {
            contents += {Level::Trouble,
                         {tr("An alert did not reach %1.").arg(channel.label), channel.problem->text()},
                         tr("Channels…"),
                         [this] { (new ChannelsDialog(m_watchman, window()))->open(); },
                         true};
        }
    }
    setFirstOf(contents);
}

} // namespace trainscope
