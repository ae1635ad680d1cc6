#include "widgets/charts/CustomChartDialog.h"

#include "core/formulas/Computation.h"
#include "core/formulas/SeriesNames.h"
#include "core/runs/Run.h"
#include "core/workspace/WorkspaceFile.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QTextBlock>

namespace trainscope {

using namespace theme::space;

CustomChartDialog::CustomChartDialog(const CustomChart &chart, const QList<Run *> &runs, QWidget *parent)
    : QDialog(parent)
    , m_chart(chart)
    , m_runs(runs.begin(), runs.end())
    , m_lines(new QPlainTextEdit(chart.lines.join(u'\n')))
    , m_x(new QComboBox)
    , m_title(new QLineEdit(chart.title))
    , m_names(new QListWidget)
    , m_fault(makeWrappingLabel({}, "fault"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(chart.id.isEmpty() ? tr("New Chart") : tr("Edit Chart"));
    const QStringList names = seriesNamesOf(runs);

    m_lines->setAccessibleName(tr("Series or formulas"));
    m_lines->setPlaceholderText("val_loss - loss");
    m_lines->setTabChangesFocus(true);
    m_lines->moveCursor(QTextCursor::End);
    m_x->setAccessibleName(tr("Against"));
    m_x->setEditable(true);
    m_x->setCompleter(nullptr);
    m_x->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_x->addItems(names);
    m_x->setCurrentText(chart.x);
    m_x->lineEdit()->setPlaceholderText(tr("The same X as the other charts"));
    m_title->setAccessibleName(tr("Title"));
    m_title->setPlaceholderText(tr("Optional"));
    m_names->setAccessibleName(tr("Series"));
    m_names->addItems(names);
    m_fault->hide();
    QLineEdit *filter = makeFilterField(tr("Find a series"));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

    QBoxLayout *fields = makeColumn(Tight);
    fields->addWidget(makeLabel(tr("Series or formulas, one to a line")));
    fields->addWidget(m_lines, 1);
    fields->addWidget(
        makeWrappingLabel(tr("A formula may use + - * / ^, abs, exp, log, sqrt, min, max, step, epoch and "
                             "a run's settings."),
                          "muted"));
    fields->addSpacing(Small);
    fields->addWidget(makeLabel(tr("Against")));
    fields->addWidget(m_x);
    fields->addSpacing(Small);
    fields->addWidget(makeLabel(tr("Title")));
    fields->addWidget(m_title);

    QBoxLayout *list = makeColumn(Tight);
    list->addWidget(makeLabel(tr("Click a series to insert it")));
    list->addWidget(filter);
    list->addWidget(m_names, 1);

    QBoxLayout *row = makeRow(Large);
    row->addLayout(fields, 3);
    row->addLayout(list, 2);

    QBoxLayout *column = makeColumn(Medium, this, {Large, Large, Large, Large});
    column->addLayout(row, 1);
    column->addWidget(m_fault);
    column->addWidget(buttons);
    resize(680, 420);
    m_lines->setFocus();

    connect(filter, &QLineEdit::textChanged, this, [this](const QString &text) {
        for (int i = 0; i < m_names->count(); ++i)
            m_names->setRowHidden(i, !m_names->item(i)->text().contains(text, Qt::CaseInsensitive));
    });
    connect(m_names, &QListWidget::itemClicked, this,
            [this](const QListWidgetItem *item) { insertName(item->text()); });
    connect(m_lines, &QPlainTextEdit::textChanged, m_fault, &QWidget::hide);
    connect(buttons, &QDialogButtonBox::accepted, this, &CustomChartDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

/// After a sign it goes on with the formula. After a name it starts a new line.
void CustomChartDialog::insertName(const QString &name)
{
    static const QRegularExpression awaitsOperand(R"((\A|[-+*/^(,])\s*\z)");
    const QTextCursor cursor = m_lines->textCursor();
    const QString before = cursor.block().text().first(cursor.positionInBlock());
    m_lines->insertPlainText(before.contains(awaitsOperand) ? name : u'\n' + name);
    m_lines->setFocus();
}

QString CustomChartDialog::faultOf(const CustomChart &chart) const
{
    if (chart.lines.isEmpty())
        return tr("Name a series, or type a formula.");
    if (chart.lines.size() > CustomChart::MaxLines)
        return tr("A chart holds %1 lines at most. Make another for the rest.").arg(CustomChart::MaxLines);
    for (const QString &line : chart.lines) {
        QString fault;
        const auto suits = [&](const Run *run) {
            if (!run)
                return false;
            const Result<Computation> computation = Computation::of(*run, SeriesNames(*run), line, chart.x);
            if (!computation && fault.isEmpty())
                fault = computation.error().text();
            return computation.has_value();
        };
        if (std::ranges::none_of(m_runs, suits))
            return fault;
    }
    return {};
}

void CustomChartDialog::accept()
{
    CustomChart chart{
        m_chart.id.isEmpty() ? newId() : m_chart.id, m_title->text().trimmed(), {}, m_x->currentText().trimmed()};
    for (const QString &line : m_lines->toPlainText().split(u'\n'))
        chart.lines += line.trimmed();
    chart.lines.removeAll(QString());
    chart.lines.removeDuplicates();

    m_fault->setText(faultOf(chart));
    m_fault->setVisible(!m_fault->text().isEmpty());
    if (!m_fault->text().isEmpty())
        return;
    QDialog::accept();
    emit chosen(chart);
}

} // namespace trainscope
