#include "widgets/help/ShortcutsDialog.h"

#include "widgets/common/Controls.h"
#include "widgets/common/TextTable.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QMenu>
#include <QMenuBar>

namespace trainscope {

using namespace theme::space;

namespace {

void addShortcutsOf(const QMenu &menu, const QString &place, QList<QStringList> &rows)
{
    for (const QAction *action : menu.actions()) {
        if (action->menu())
            addShortcutsOf(*action->menu(), place, rows);
        else if (!action->shortcut().isEmpty())
            rows += {place, action->shortcut().toString(QKeySequence::NativeText), action->iconText().remove(u'…')};
    }
}

} // namespace

ShortcutsDialog::ShortcutsDialog(const QMenuBar &menus, QWidget *parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Shortcuts"));

    QList<QStringList> rows;
    for (const QAction *title : menus.actions())
        addShortcutsOf(*title->menu(), title->iconText(), rows);
    const QString chart = tr("A chart");
    const QString log = tr("The log");
    const QString list = tr("A list");
    rows += QList<QStringList>{{chart, tr("Drag, wheel, + and -"), tr("Zoom")},
                               {chart, tr("The same with Ctrl, or an upright drag"), tr("Zoom in Y")},
                               {chart, tr("Shift with a drag or the arrows"), tr("Pan")},
                               {chart, tr("Double click, Home"), tr("Show all the data")},
                               {chart, tr("Arrows"), tr("Move the crosshair")},
                               {chart, tr("Click, Enter"), tr("Open the point's line in the log")},
                               {chart, tr("Drag its title"), tr("Move the chart")},
                               {chart, "Esc", tr("Stop filling the window")},
                               {log, "F3, Shift+F3", tr("Next and previous match")},
                               {log, "F8, Shift+F8", tr("Next and previous problem")},
                               {list, tr("Space"), tr("Tick the run")},
                               {list, tr("Ctrl or Shift with a click"), tr("Select several")},
                               {list, "Ctrl+Shift+S", tr("Sort")}};
    auto *table = new TextTable(tr("Shortcuts"), {tr("Where"), tr("Keys"), tr("Action")}, 2);
    table->setRows(rows);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);

    QBoxLayout *column = makeColumn(Medium, this, {Medium, Medium, Medium, Medium});
    column->addWidget(table, 1);
    column->addWidget(buttons);
    resize(680, 620);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

} // namespace trainscope
