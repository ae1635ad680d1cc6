#include "widgets/runs/RunListModel.h"

#include "core/base/Units.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Controls.h"
#include "widgets/runs/StatusText.h"

namespace trainscope {

RunListModel::RunListModel(Workspace &workspace, QObject *parent)
    : QAbstractItemModel(parent)
    , m_workspace(workspace)
{
    connect(&workspace, &Workspace::structureChanged, this, &RunListModel::reload);
    reload();
}

void RunListModel::reload()
{
    beginResetModel();
    m_groups.clear();
    m_colors = colorsOf(m_workspace.groups());
    for (Machine *machine : m_workspace.machines()) {
        if (const QList<Run *> runs = m_workspace.runsOn(*machine);
            !runs.isEmpty() || machine->kind() != Machine::Kind::Local)
            m_groups += {machine, runs};
    }
    endResetModel();
}

void RunListModel::refresh()
{
    m_colors = colorsOf(m_workspace.groups());
    announce();
}

void RunListModel::setHighlighted(const QSet<const QObject *> &runs)
{
    m_highlighted = runs;
    announce();
}

void RunListModel::announce()
{
    const QList<int> roles = {HighlightedRole, StatusRole, StatusColorRole, RunColorRole, Qt::CheckStateRole};
    for (int row = 0; row < rowCount(); ++row) {
        const QModelIndex group = index(row, 0);
        emit dataChanged(group, group, roles);
        if (rowCount(group) > 0)
            emit dataChanged(index(0, 0, group), index(rowCount(group) - 1, 0, group), roles);
    }
}

QModelIndex RunListModel::indexOf(const QObject *object) const
{
    for (int row = 0; row < rowCount(); ++row) {
        if (m_groups[row].machine == object)
            return index(row, 0);
        if (const qsizetype run = m_groups[row].runs.indexOf(object); run >= 0)
            return index(static_cast<int>(run), 0, index(row, 0));
    }
    return {};
}

QModelIndex RunListModel::index(int row, int column, const QModelIndex &parent) const
{
    const quintptr parentNumber = parent.isValid() ? quintptr(parent.row()) + 1 : 0;
    return hasIndex(row, column, parent) ? createIndex(row, column, parentNumber) : QModelIndex();
}

QModelIndex RunListModel::parent(const QModelIndex &child) const
{
    return child.internalId() > 0 ? createIndex(static_cast<int>(child.internalId()) - 1, 0) : QModelIndex();
}

int RunListModel::rowCount(const QModelIndex &parent) const
{
    return static_cast<int>(!parent.isValid() ? m_groups.size()
                            : runAt(parent)   ? 0
                                              : m_groups[parent.row()].runs.size());
}

int RunListModel::columnCount(const QModelIndex &) const
{
    return 1;
}

Run *RunListModel::runAt(const QModelIndex &index) const
{
    return index.internalId() > 0 ? m_groups[qsizetype(index.internalId()) - 1].runs[index.row()] : nullptr;
}

QVariant RunListModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    Run *run = runAt(index);
    Machine *machine = m_groups[run ? index.parent().row() : index.row()].machine;
    const auto status = [&] { return run ? StatusText::summaryOf(*run) : StatusText::of(machine->host()); };
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return run ? run->spec().name : machine->spec().name;
    case Qt::ToolTipRole:
        return plainToolTip(
            run ? run->spec().path + u'\n' + tr("Local copy: %1").arg(formatBytes(run->mirroredBytes()))
                : machine->host().status().error.value_or(Error{machine->spec().target.label()}).text());
    case Qt::CheckStateRole:
        return run ? QVariant(run->spec().shown ? Qt::Checked : Qt::Unchecked) : QVariant();
    case Qt::AccessibleDescriptionRole:
    case StatusRole:
        return status().text;
    case StatusColorRole:
        return status().color();
    case RunColorRole:
        return run ? theme::runColor(m_colors.value(run)) : QVariant();
    case HighlightedRole:
        return m_highlighted.contains(run);
    case SearchRole:
        return run ? (run->spec().tags + QStringList{run->spec().name, run->spec().group}).join(u'\n')
                   : machine->spec().name;
    case ObjectRole:
        return QVariant::fromValue(run ? static_cast<QObject *>(run) : machine);
    default:
        return {};
    }
}

bool RunListModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    Run *run = runAt(index);
    const QString name = value.toString().trimmed();
    if (role == Qt::CheckStateRole && run)
        run->edit([&value](RunSpec &spec) { spec.shown = value.toInt() == Qt::Checked; });
    else if (role != Qt::EditRole || name.isEmpty() || !index.isValid())
        return false;
    else if (run)
        run->edit([&name](RunSpec &spec) { spec.name = name; });
    else
        m_groups[index.row()].machine->rename(name);
    emit dataChanged(index, index);
    return true;
}

Qt::ItemFlags RunListModel::flags(const QModelIndex &index) const
{
    const Qt::ItemFlags basic = QAbstractItemModel::flags(index);
    if (runAt(index))
        return basic | Qt::ItemIsUserCheckable | Qt::ItemIsEditable;
    return index.isValid() && m_groups[index.row()].machine->kind() == Machine::Kind::Ssh ? basic | Qt::ItemIsEditable
                                                                                          : basic;
}

} // namespace trainscope
