#include "widgets/transfers/TransferPanel.h"

#include "core/base/Text.h"
#include "core/transfers/TransferText.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Controls.h"
#include "widgets/common/TextTable.h"
#include "widgets/theme/Theme.h"
#include "widgets/transfers/ChoiceBar.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QDir>
#include <QHeaderView>
#include <QItemSelectionModel>
#include <QToolButton>

#include <algorithm>

namespace trainscope {

using namespace std::chrono_literals;
using namespace theme::space;
using State = Transfer::State;

namespace {

QString keyOf(const Transfer &transfer)
{
    return QString::number(quintptr(&transfer));
}

bool needsUser(const Transfer *transfer)
{
    return transfer->state() == State::Failed || transfer->state() == State::Blocked;
}

} // namespace

TransferPanel::TransferPanel(Workspace &workspace, QWidget *parent)
    : QFrame(parent)
    , m_workspace(workspace)
    , m_table(new TextTable(tr("Transfers"), {tr("What"), tr("To"), tr("State")}, 2))
    , m_hint(new ElidedLabel("muted"))
    , m_choices(new ChoiceBar)
    , m_clear(makeFlatButton(tr("Clear finished")))
    , m_refresh([this] { refresh(); }, 100ms)
{
    setLook(this, "drawer");
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    m_table->setHeaderHidden(true);
    m_table->header()->setMaximumSectionSize(QWIDGETSIZE_MAX / 100);
    QToolButton *close = makeIconButton("close", tr("Hide the transfers"));

    QBoxLayout *header = makeRow(Medium);
    header->addWidget(makeHeading(tr("Transfers")));
    header->addWidget(m_hint, 1);
    header->addWidget(m_choices);
    header->addWidget(m_clear);
    header->addWidget(close);

    QBoxLayout *column = makeColumn(Tight, this, {Large, Tight, Medium, 0});
    column->addLayout(header);
    column->addWidget(m_table, 1);
    hide();

    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    connect(m_clear, &QToolButton::clicked, this, [this] {
        for (Transfer *transfer : m_workspace.transfers().listed()) {
            if (transfer->state() == State::Done)
                transfer->unlist();
        }
    });
    connect(m_table, &QTreeWidget::itemSelectionChanged, this, &TransferPanel::updateChoices);
    connect(m_table, &QWidget::customContextMenuRequested, this,
            [this](QPoint position) { m_choices->popUp(m_table->viewport()->mapToGlobal(position)); });
    connect(&workspace.transfers(), &TransferQueue::changed, &m_refresh, &Throttle::request);
    connect(&workspace.transfers(), &TransferQueue::progressed, &m_refresh, &Throttle::request);
    m_refresh.request();
}

QToolButton *TransferPanel::makeStatusButton()
{
    m_status = makeFlatButton({});
    m_status->setIcon(theme::icon("download"));
    m_status->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_status->setToolTip(tr("Show or hide the transfers"));
    m_status->hide();
    connect(m_status, &QToolButton::clicked, this, &TransferPanel::toggle);
    return m_status;
}

void TransferPanel::toggle()
{
    setVisible(isHidden());
    if (isHidden())
        return;
    m_table->setFocus();
    const QList<Transfer *> transfers = m_workspace.transfers().listed();
    const auto open =
        std::ranges::find_if(transfers, [](const Transfer *each) { return each->state() != State::Done; });
    if (open != transfers.end())
        reveal(**open);
    else
        refresh();
}

void TransferPanel::reveal(const Transfer &transfer)
{
    show();
    refresh();
    const QList<Transfer *> transfers = m_workspace.transfers().listed();
    m_table->setCurrentItem(m_table->topLevelItem(int(transfers.indexOf(&transfer))), 0,
                            QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void TransferPanel::refresh()
{
    const TransferQueue &queue = m_workspace.transfers();
    const QList<Transfer *> transfers = queue.listed();
    if (m_status) {
        m_status->setText(summary());
        m_status->setVisible(!transfers.isEmpty());
    }
    if (const qsizetype troubles = std::ranges::count_if(transfers, needsUser);
        std::exchange(m_troubles, troubles) < troubles)
        return reveal(**std::find_if(transfers.rbegin(), transfers.rend(), needsUser));
    if (isHidden())
        return;

    const auto shortened = [this](const QString &text, double share) {
        return TextTable::Cell{
            fontMetrics().elidedText(printable(text), Qt::ElideMiddle, int(width() * share)), {}, {}, text};
    };
    QList<TextTable::Entry> entries;
    for (const Transfer *transfer : transfers) {
        const Transfer::Record &record = transfer->record();
        const QString to = record.request.isUpload ? m_workspace.machineWithId(record.hostId).spec().name + u':'
                                                         + record.request.destination
                                                   : QDir::toNativeSeparators(record.request.destination);
        entries += TextTable::Entry{keyOf(*transfer),
                                    {shortened(record.title, 0.27), shortened(QStringLiteral("→ ") + to, 0.23),
                                     transferActions::stateCell(*transfer, queue)}};
        entries.back().cells[1].color = theme::colors().muted;
    }
    m_table->setEntries(entries);
    m_clear->setEnabled(std::ranges::find(transfers, State::Done, &Transfer::state) != transfers.end());
    updateChoices();
}

void TransferPanel::updateChoices()
{
    const QStringList keys = m_table->selectedKeys();
    QList<transferActions::Choice> choices;
    QString hint = m_table->topLevelItemCount() == 0 ? tr("Download a checkpoint, or any file from a host's Files tab.")
                                                     : QString();
    for (Transfer *transfer : m_workspace.transfers().listed()) {
        if (!keys.contains(keyOf(*transfer)))
            continue;
        choices += transferActions::choicesFor(*transfer, m_workspace.transfers(), this);
        hint = transfer->record().error.value_or(Error()).remedy;
    }
    m_choices->setChoices(choices);
    m_hint->setText(hint);
}

QString TransferPanel::summary() const
{
    const QList<Transfer *> transfers = m_workspace.transfers().listed();
    const qsizetype troubles = std::ranges::count_if(transfers, needsUser);
    const qsizetype left = transfers.size() - std::ranges::count(transfers, State::Done, &Transfer::state) - troubles;
    const auto running = std::ranges::find(transfers, State::Running, &Transfer::state);
    const QString text = joinNonEmpty({running != transfers.end() ? describeProgress(**running) : QString(),
                                       left > 0 ? tr("%1 in the queue").arg(left) : QString(),
                                       troubles > 0 ? tr("%1 not copied").arg(troubles) : QString()},
                                      QStringLiteral(" · "));
    return text.isEmpty() ? tr("All transfers are done") : text;
}

} // namespace trainscope
