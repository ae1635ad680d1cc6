#include "widgets/runs/RunListModel.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/compare/RunFilter.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Controls.h"
#include "widgets/runs/StatusText.h"

namespace trainscope {

RunListModel::RunListModel(Workspace &workspace, QObject *parent)
    : QAbstractItemModel(parent)
    , m_workspace(workspace)
{
    connect(&workspace, &Workspace::structureChanged, this, &RunListModel::reload);
    // The names and settings that a search looks at may come after it.
    const auto searchAgain = [this] {
        if (isFiltered())
            reload();
    };
    connect(&workspace, &Workspace::projectChanged, this, searchAgain, Qt::QueuedConnection);
    reload();
}

void RunListModel::reload()
{
    beginResetModel();
    m_sections.clear();
    m_rows.clear();
    int hostsWithRuns = 0;
    for (Machine *machine : m_workspace.machines()) {
        const bool hasRuns = !m_workspace.runsOn(*machine).isEmpty();
        hostsWithRuns += hasRuns ? 1 : 0;
        const bool isFound = machine->spec().name.contains(m_filter.trimmed(), Qt::CaseInsensitive);
        if (isFound && (hasRuns || machine->kind() != Machine::Kind::Local))
            m_sections += {machine};
    }
    m_namesHosts = hostsWithRuns > 1;

    const RunFilter filter(m_filter);
    const auto addSection = [&](Project *project, QList<Run *> runs) {
        runs.removeIf([&](const Run *run) {
            return !filter.isEmpty()
                   && !filter.matches(*run, m_workspace.projectOf(*run).spec().name + u' '
                                                + m_workspace.machineOf(*run).spec().name);
        });
        for (int row = 0; row < runs.size(); ++row)
            m_rows.insert(runs.at(row), row);
        if (!runs.isEmpty())
            m_sections += {nullptr, project, runs};
    };
    for (Project *project : m_workspace.projects().all())
        addSection(project, project->runs());
    addSection(nullptr, m_workspace.projects().archived());
    endResetModel();
}

void RunListModel::setFilter(const QString &text)
{
    m_filter = text;
    reload();
}

QModelIndex RunListModel::indexOf(const QObject *object) const
{
    const int run = m_rows.value(object, -1);
    for (int row = 0; object && row < rowCount(); ++row) {
        if (m_sections[row].machine == object || m_sections[row].project == object)
            return index(row, 0);
        if (m_sections[row].runs.value(run) == object)
            return index(run, 0, index(row, 0));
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
    return static_cast<int>(!parent.isValid() ? m_sections.size()
                            : runAt(parent)   ? 0
                                              : m_sections[parent.row()].runs.size());
}

int RunListModel::columnCount(const QModelIndex &) const
{
    return 1;
}

Run *RunListModel::runAt(const QModelIndex &index) const
{
    return index.internalId() > 0 ? m_sections[qsizetype(index.internalId()) - 1].runs[index.row()] : nullptr;
}

QVariant RunListModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    if (Run *run = runAt(index))
        return dataOf(*run, role);
    const Section &section = m_sections[index.row()];
    return section.machine ? dataOf(*section.machine, role) : dataOf(section, role);
}

QVariant RunListModel::dataOf(Run &run, int role) const
{
    const RunSpec &spec = run.spec();
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return spec.name;
    case Qt::ToolTipRole: {
        const QString copy = tr("Local copy: %1").arg(formatBytes(run.mirroredBytes() + run.storedBytes()));
        return plainToolTip(joinNonEmpty({spec.name, m_workspace.sourceOf(run), copy}, "\n"));
    }
    case Qt::CheckStateRole:
        return spec.isArchived ? QVariant() : QVariant(spec.shown ? Qt::Checked : Qt::Unchecked);
    case Qt::AccessibleDescriptionRole:
    case StatusRole: {
        const QString host = m_namesHosts ? m_workspace.machineOf(run).spec().name : QString();
        const QString place = spec.isArchived ? m_workspace.projectOf(run).spec().name : host;
        return joinNonEmpty({StatusText::summaryOf(run).text, place}, QStringLiteral(" · "));
    }
    case StatusColorRole:
        return StatusText::summaryOf(run).color();
    case RunColorRole:
        return theme::runColor(m_workspace.projects().colorOf(run));
    case HighlightedRole:
        return m_highlighted.contains(&run);
    case KindRole:
        return int(Kind::Run);
    case ObjectRole:
        return QVariant::fromValue<QObject *>(&run);
    default:
        return {};
    }
}

QVariant RunListModel::dataOf(Machine &machine, int role) const
{
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return machine.spec().name;
    case Qt::ToolTipRole:
        return plainToolTip(machine.host().status().error.value_or(Error{machine.spec().label()}).text());
    case Qt::AccessibleDescriptionRole:
    case StatusRole:
        return StatusText::of(machine.host()).text;
    case StatusColorRole:
        return StatusText::of(machine.host()).color();
    case KindRole:
        return int(Kind::Host);
    case ObjectRole:
        return QVariant::fromValue<QObject *>(&machine);
    default:
        return {};
    }
}

QVariant RunListModel::dataOf(const Section &section, int role) const
{
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return section.project ? section.project->title() : tr("Archived");
    case Qt::AccessibleDescriptionRole:
    case StatusRole:
        return formatCount(section.runs.size());
    case KindRole:
        return int(section.project ? Kind::Project : Kind::Archive);
    case ObjectRole:
        return QVariant::fromValue<QObject *>(section.project);
    default:
        return {};
    }
}

bool RunListModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    Run *run = runAt(index);
    const QString name = printable(value.toString()).trimmed();
    if (role == Qt::CheckStateRole && run)
        run->edit([&value](RunSpec &spec) { spec.shown = value.toInt() == Qt::Checked; });
    else if (role != Qt::EditRole || name.isEmpty() || name == index.data().toString() || !index.isValid())
        return false;
    else if (run)
        run->edit([&name](RunSpec &spec) { spec.rename(name); });
    else if (Machine *machine = m_sections[index.row()].machine)
        machine->rename(name);
    else
        emit renameRequested(m_sections[index.row()].project, name);
    emit dataChanged(index, index);
    return true;
}

Qt::ItemFlags RunListModel::flags(const QModelIndex &index) const
{
    const Qt::ItemFlags basic = QAbstractItemModel::flags(index);
    if (runAt(index))
        return basic | Qt::ItemIsUserCheckable | Qt::ItemIsEditable;
    const Section section = m_sections.value(index.row());
    const bool hasName = section.project || (section.machine && section.machine->isRemote());
    return hasName ? basic | Qt::ItemIsEditable : basic;
}

} // namespace trainscope
