#include "widgets/compare/ArrangeMenu.h"

#include "core/compare/SettingDifferences.h"
#include "core/projects/Project.h"
#include "widgets/charts/ChartSettings.h"
#include "widgets/common/Controls.h"

#include <QAction>

namespace trainscope {

namespace {
constexpr int MostSettingsOffered = 20;
}

ArrangeMenu::ArrangeMenu(ChartSettings &settings, QWidget *parent)
    : QMenu(tr("&Arrange Runs"), parent)
    , m_settings(settings)
{
    connect(this, &QMenu::aboutToShow, this, &ArrangeMenu::fill);
    fill();
}

void ArrangeMenu::fill()
{
    clear();
    const auto addOption = [this](const QString &text, auto member, auto value) {
        addChoice(*this, text, m_settings.options().*member == value, [this, member, value] {
            ChartOptions options = m_settings.options();
            options.*member = value;
            m_settings.setOptions(options);
        });
    };
    if (m_project) {
        addGroupings();
        addSeparator();
    }
    addOption(tr("Band of Standard &Deviation"), &ChartOptions::band, Band::Deviation);
    addOption(tr("Band of the Whole &Range"), &ChartOptions::band, Band::Range);
    addSeparator();
    addOption(tr("&Overlaid"), &ChartOptions::sideBySide, false);
    addOption(tr("&Side by Side"), &ChartOptions::sideBySide, true);
}

void ArrangeMenu::addGroupings()
{
    Project *project = m_project;
    const QStringList chosen = project->spec().groupBy;
    if (const QStringList others = settingsBesideSeeds(project->runs()); !others.isEmpty()) {
        addChoice(*this, tr("&Average over Seeds"), chosen == others,
                  [=] { project->groupBy(chosen == others ? QStringList() : others); });
    }

    QStringList names;
    for (const SettingSpread &spread : settingSpreads(project->runs())) {
        if (spread.values > 1 && names.size() < MostSettingsOffered)
            names += spread.name;
    }
    names += chosen;
    names.removeDuplicates();
    for (const QString &name : std::as_const(names)) {
        addChoice(*this, tr("Group by %1").arg(plainActionText(name)), chosen.contains(name), [project, name] {
            QStringList settings = project->spec().groupBy;
            if (!settings.removeOne(name))
                settings += name;
            project->groupBy(settings);
        });
    }
    if (names.isEmpty())
        addAction(tr("No differing setting to group by"))->setEnabled(false);
    else
        addAction(tr("&No Grouping by Settings"), this, [project] {
            project->groupBy({});
        })->setEnabled(!chosen.isEmpty());
}

} // namespace trainscope
