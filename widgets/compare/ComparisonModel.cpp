#include "widgets/compare/ComparisonModel.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/runs/Run.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <algorithm>

namespace trainscope {

using Kind = Comparison::Column::Kind;

namespace {

bool isSame(const Comparison::Column &a, const Comparison::Column &b)
{
    return a.kind == b.kind && a.id == b.id;
}

bool isTicked(const Comparison::Entry &row)
{
    return std::ranges::any_of(row.runs(), [](const Run *run) { return run->spec().shown; });
}

} // namespace

void ComparisonModel::setComparison(Comparison table, QHash<const Run *, int> colors)
{
    m_colors = std::move(colors);
    replace(std::move(table));
}

int ComparisonModel::columnToSortBy(const Comparison &table) const
{
    for (int column = 0; m_sortedBy && column < table.columns.size(); ++column) {
        if (isSame(table.columns[column], *m_sortedBy))
            return column;
    }
    return table.leadColumn;
}

Qt::SortOrder ComparisonModel::orderOf(const Comparison &table) const
{
    const int column = columnToSortBy(table);
    return m_sortedBy && isSame(table.columns.value(column), *m_sortedBy) ? m_order : table.naturalOrder(column);
}

void ComparisonModel::sort(int column, Qt::SortOrder order)
{
    m_sortedBy = m_table.columns.value(column);
    m_order = order;
    replace(m_table);
}

void ComparisonModel::replace(Comparison table)
{
    sortLikewise(table);
    QHash<const Run *, int> newRows;
    for (int row = 0; table.rows.size() == m_table.rows.size() && row < table.rows.size(); ++row)
        newRows.insert(table.rows.at(row).run, row);
    QList<int> moves;
    for (const Comparison::Entry &row : std::as_const(m_table.rows))
        moves += row.run ? newRows.value(row.run, -1) : -1;
    const bool isReset = table.rows.size() != moves.size() || moves.contains(-1)
                         || !std::ranges::equal(table.columns, m_table.columns, isSame);
    const bool isMove = !isReset && !std::ranges::is_sorted(moves);

    if (isReset)
        beginResetModel();
    if (isMove)
        emit layoutAboutToBeChanged({}, VerticalSortHint);
    m_table = std::move(table);
    m_bestRows.clear();
    for (int column = 0; column < columnCount(); ++column)
        m_bestRows += rowCount() > 1 ? m_table.bestRow(column) : -1;
    if (isReset)
        return endResetModel();
    if (isMove) {
        const QModelIndexList from = persistentIndexList();
        QModelIndexList to;
        for (const QModelIndex &old : from)
            to += index(moves[old.row()], old.column());
        changePersistentIndexList(from, to);
        emit layoutChanged({}, VerticalSortHint);
    }
    announceAll();
    if (columnCount() > 0)
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

void ComparisonModel::setHighlighted(const QSet<const QObject *> &runs)
{
    m_highlighted = runs;
    announceAll();
}

void ComparisonModel::announceAll()
{
    if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

int ComparisonModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_table.rows.size());
}

int ComparisonModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_table.columns.size());
}

QString ComparisonModel::asideAt(int row, int column) const
{
    const Comparison::Column &heading = m_table.columns[column];
    if (heading.kind == Kind::Name)
        return m_table.baseline && m_table.rows[row].runs().contains(m_table.baseline) ? tr("baseline") : QString();
    if (const QString difference = m_table.differenceTextAt(row, column); !difference.isEmpty())
        return difference;
    const Comparison::Cell &cell = m_table.rows[row].cells[column];
    if (cell.count > 0 && cell.count < m_table.rows[row].members.size())
        return tr("n=%1").arg(cell.count);
    const std::optional<qint64> step = cell.step;
    return step && step != heading.step ? tr("@%1").arg(formatCount(*step)) : QString();
}

QString ComparisonModel::toolTipAt(int row, int column) const
{
    const Comparison::Cell &cell = m_table.rows[row].cells[column];
    const Comparison::Column &heading = m_table.columns[column];
    if (heading.kind == Kind::Name)
        return joinNonEmpty({*cell.text, m_table.rows[row].source}, "\n");
    if (heading.kind == Kind::Setting && cell.text && runAt(row))
        return tr("%1\nFrom: %2").arg(*cell.text, runAt(row)->settings().value(heading.id).origin);
    if (cell.step)
        return tr("%1 at step %2").arg(QString::fromLatin1(formatExact(*cell.number)), formatCount(*cell.step));
    return m_table.textAt(row, column);
}

QVariant ComparisonModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const int row = index.row();
    const int column = index.column();
    const Comparison::Column &heading = m_table.columns[column];
    const Run *run = m_table.rows[row].run;
    const theme::Colors &colors = theme::colors();
    switch (role) {
    case Qt::DisplayRole: {
        const QString text = printable(m_table.textAt(row, column));
        return text.isEmpty() && heading.kind != Kind::Remark ? QStringLiteral("–") : text;
    }
    case AsideRole:
    case Qt::AccessibleDescriptionRole:
        return asideAt(row, column);
    case AsideColorRole: {
        const double gain = heading.direction * m_table.differenceAt(row, column).value_or(0);
        return gain > 0 ? colors.good : gain < 0 ? colors.danger : colors.muted;
    }
    case Qt::ToolTipRole:
        return plainToolTip(toolTipAt(row, column));
    case Qt::ForegroundRole:
        return m_table.differsFromBaseline(row, column) ? colors.accent
               : heading.kind == Kind::Status
                       || (heading.kind == Kind::Setting && m_table.baseline && run != m_table.baseline)
                   ? colors.muted
                   : colors.text;
    case Qt::FontRole: {
        const int best = m_bestRows[column];
        const bool isBest =
            best >= 0 && m_table.rows[best].cells[column].number == m_table.rows[row].cells[column].number;
        return theme::font(1, isBest || m_table.differsFromBaseline(row, column) ? QFont::Bold : QFont::Normal);
    }
    case Qt::CheckStateRole:
        return heading.kind == Kind::Name && run ? QVariant(isTicked(m_table.rows[row]) ? Qt::Checked : Qt::Unchecked)
                                                 : QVariant();
    case RunColorRole:
        return theme::runColor(m_colors.value(run));
    case HighlightedRole:
        return std::ranges::any_of(m_table.rows[row].runs(),
                                   [this](const Run *each) { return m_highlighted.contains(each); });
    default:
        return {};
    }
}

bool ComparisonModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (role != Qt::CheckStateRole || !runAt(index.row()))
        return false;
    for (Run *run : m_table.rows.at(index.row()).runs())
        run->edit([&value](RunSpec &spec) { spec.shown = value.toInt() == Qt::Checked; });
    emit dataChanged(index, index);
    return true;
}

QVariant ComparisonModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const Comparison::Column &heading = m_table.columns[section];
    // A long dotted name is told by its end.
    const qsizetype dot = heading.kind == Kind::Setting ? heading.title.lastIndexOf(u'.') : -1;
    switch (role) {
    case Qt::DisplayRole:
        return dot > 0                    ? heading.title.left(dot + 1) + u'\n' + heading.title.mid(dot + 1)
               : heading.detail.isEmpty() ? u'\n' + heading.title
                                          : heading.title + u'\n' + heading.detail;
    case Qt::ToolTipRole:
        return plainToolTip(heading.step ? tr("At the last step that all these runs have reached") : heading.title);
    case Qt::TextAlignmentRole:
        return int(Qt::AlignLeft | Qt::AlignVCenter);
    default:
        return {};
    }
}

Qt::ItemFlags ComparisonModel::flags(const QModelIndex &index) const
{
    return QAbstractTableModel::flags(index) | (index.column() == 0 ? Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

} // namespace trainscope
