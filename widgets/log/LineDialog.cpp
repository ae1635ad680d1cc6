#include "widgets/log/LineDialog.h"

#include "widgets/common/Controls.h"
#include "widgets/common/TextTable.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>

namespace trainscope {

using namespace theme::space;

namespace {
constexpr qsizetype MaxQuotedCharacters = 400;
}

LineDialog::LineDialog(const QString &text, quint32 line, const QList<NumberReport> &reports, QWidget *parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Line %1").arg(line));
    resize(900, 400);

    QLabel *quoted =
        makeWrappingLabel(text.size() > MaxQuotedCharacters ? text.left(MaxQuotedCharacters) + u'…' : text);
    quoted->setFont(theme::monospaceFont());

    auto *table = new TextTable(tr("Numbers"), {tr("Number"), tr("Read as"), tr("Why")}, 2);
    QList<TextTable::Entry> entries;
    for (const NumberReport &report : reports) {
        const QColor color = report.use == NumberReport::Use::Value ? theme::colors().accent : QColor();
        const QColor useColor = report.use == NumberReport::Use::None ? theme::colors().muted : QColor();
        entries +=
            {QString::number(entries.size()), {{report.text, color}, {report.useText(), useColor}, {report.reason}}};
    }
    table->setEntries(entries);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton *correct = buttons->addButton(tr("Name This Number…"), QDialogButtonBox::ActionRole);
    correct->setEnabled(false);

    QBoxLayout *column = makeColumn(Medium, this, {Large, Large, Large, Large});
    column->addWidget(quoted);
    column->addWidget(table, 1);
    column->addWidget(buttons);

    const auto chosen = [table, reports] { return reports.value(table->selectedKeys().value(0, "-1").toInt()).span; };
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(table, &QTreeWidget::itemSelectionChanged, correct, [=] { correct->setEnabled(chosen().length > 0); });
    connect(table, &QTreeWidget::itemActivated, correct, &QPushButton::click);
    connect(correct, &QPushButton::clicked, this, [this, chosen] {
        accept();
        emit correctionRequested(chosen());
    });
}

} // namespace trainscope
