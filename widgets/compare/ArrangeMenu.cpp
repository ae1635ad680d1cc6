#include "widgets/compare/ArrangeMenu.h"

#include "core/compare/SettingDifferences.h"
#include "core/workspace/Workspace.h"
#include "widgets/charts/ChartSettings.h"
#include "widgets/common/Controls.h"

#include <QAction>

namespace trainscope {

namespace {
constexpr int MostSettingsOffered = 25;
}

ArrangeMenu::ArrangeMenu(Workspace &workspace, ChartSettings &settings, QWidget *parent)
    : QMenu(tr("&Arrange Runs"), parent)
    , m_workspace(workspace)
    , m_settings(settings)
{
    connect(this, &QMenu::aboutToShow, this, &ArrangeMenu::fill);
    fill();
}

void ArrangeMenu::fill()
{
    clear();
    const auto addChoice = [this](const QString &text, bool chosen, auto choose) {
        QAction *action = addAction(text, this, choose);
        action->setCheckable(true);
        action->setChecked(chosen);
    };
    for (const bool beside : {false, true}) {
        addChoice(beside ? tr("&Side by Side") : tr("&Overlaid"), m_settings.options().sideBySide == beside,
                  [this, beside] {
                      ChartOptions options = m_settings.options();
                      options.sideBySide = beside;
                      m_settings.setOptions(options);
                  });
    }
    addSeparator();

    const QStringList chosen = m_workspace.groupSettings();
    QStringList names;
    for (const SettingSpread &spread : settingSpreads(m_workspace.runs())) {
        if (spread.values > 1 && names.size() < MostSettingsOffered)
            names += spread.name;
    }
    names += chosen;
    names.removeDuplicates();
    for (const QString &name : std::as_const(names)) {
        addChoice(tr("Group by %1").arg(plainActionText(name)), chosen.contains(name), [this, name] {
            QStringList settings = m_workspace.groupSettings();
            if (!settings.removeOne(name))
                settings += name;
            m_workspace.setGroupSettings(settings);
        });
    }
    if (names.isEmpty())
        addAction(tr("No differing setting to group by"))->setEnabled(false);
    else
        addAction(tr("&No Grouping by Settings"), this, [this] {
            m_workspace.setGroupSettings({});
        })->setEnabled(!chosen.isEmpty());
}

} // namespace trainscope
