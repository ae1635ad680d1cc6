#include "widgets/runs/ConfigTab.h"

#include "core/base/Text.h"
#include "core/runs/Run.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QStandardItemModel>
#include <QToolButton>
#include <QTreeView>

namespace trainscope {

using namespace theme::space;

ConfigTab::ConfigTab(QWidget *parent)
    : QFrame(parent)
    , m_model(new QStandardItemModel(this))
    , m_remarks(makeWrappingLabel({}, "muted"))
    , m_table(new QTreeView)
    , m_empty(makeWrappingLabel(
          tr("The log prints no configuration or command line, and no config file lies beside it."), "muted"))
{
    setLook(this, "card");
    m_model->setHorizontalHeaderLabels({tr("Setting"), tr("Value"), tr("From")});
    auto *filtered = new QSortFilterProxyModel(this);
    filtered->setSourceModel(m_model);
    filtered->setFilterKeyColumn(-1);
    filtered->setFilterCaseSensitivity(Qt::CaseInsensitive);

    m_table->setModel(filtered);
    m_table->setAccessibleName(tr("Settings"));
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setColumnWidth(0, 300);
    m_table->setColumnWidth(1, 420);
    m_table->hide();
    m_empty->setAlignment(Qt::AlignCenter);
    QLineEdit *filter = makeFilterField(tr("Filter settings"));

    QToolButton *edit = makeLinkButton(tr("Edit tags and notes…"));
    m_remarks->setMaximumHeight(6 * fontMetrics().lineSpacing());

    QBoxLayout *remarks = makeRow(Medium);
    remarks->addWidget(m_remarks, 1);
    remarks->addWidget(edit, 0, Qt::AlignTop);

    QBoxLayout *column = makeColumn(Small, this, {Medium, Medium, Medium, Medium});
    column->addLayout(remarks);
    column->addWidget(filter);
    column->addWidget(m_table, 1);
    column->addWidget(m_empty, 1);

    connect(edit, &QToolButton::clicked, this, &ConfigTab::editRequested);
    connect(filter, &QLineEdit::textChanged, filtered, &QSortFilterProxyModel::setFilterFixedString);
}

void ConfigTab::refresh(const Run &run)
{
    const RunSpec &spec = run.spec();
    const QString remarks =
        joinNonEmpty({spec.tags.isEmpty() ? QString() : tr("Tags: %1").arg(spec.tags.join(", ")),
                      spec.group.isEmpty() ? QString() : tr("Group: %1").arg(spec.group), spec.notes},
                     "\n");
    m_remarks->setText(remarks.isEmpty() ? tr("No tags or notes.") : remarks);

    if (run.settings() == m_shown)
        return;
    m_shown = run.settings();
    m_model->setRowCount(0);
    for (auto setting = m_shown.cbegin(); setting != m_shown.cend(); ++setting)
        m_model->appendRow(
            {new QStandardItem(setting.key()), new QStandardItem(setting->value), new QStandardItem(setting->origin)});
    m_table->setVisible(!m_shown.isEmpty());
    m_empty->setVisible(m_shown.isEmpty());
}

} // namespace trainscope
