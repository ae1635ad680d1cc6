#pragma once

#include <QAbstractItemModel>
#include <QHash>
#include <QSet>

namespace trainscope {

class Machine;
class Project;
class Run;
class Workspace;

/// The workspace as a tree: the hosts, then each project with its runs, and last the archived runs. This computer is
/// listed only while it has runs.
class RunListModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    enum class Kind { Host, Project, Archive, Run };

    enum DataRole {
        StatusRole = Qt::UserRole, ///< A host's connection, a run's summary or a count of runs, in words.
        StatusColorRole,
        RunColorRole,
        HighlightedRole,
        KindRole,
        ObjectRole, ///< The Machine, the Project or the Run. Null for the archive.
    };

    explicit RunListModel(Workspace &workspace, QObject *parent = nullptr);

    static Kind kindOf(const QModelIndex &index) { return Kind(index.data(KindRole).toInt()); }
    QModelIndex indexOf(const QObject *object) const;
    /// A host's or a project's name gives all its runs. Otherwise it works as the Compare tab's does.
    void setFilter(const QString &text);
    bool isFiltered() const { return !m_filter.trimmed().isEmpty(); }
    /// It announces nothing, since that costs as much as there are rows. A view is repainted instead.
    void setHighlighted(const QSet<const QObject *> &runs) { m_highlighted = runs; }

    QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    QModelIndex parent(const QModelIndex &child) const override;
    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

signals:
    /// The model must not be reset while an editor closes, so a project is renamed from the event loop.
    void renameRequested(trainscope::Project *project, const QString &name);

private:
    /// A row at the top level.
    struct Section
    {
        Machine *machine = nullptr;
        Project *project = nullptr;
        QList<Run *> runs;
    };

    void reload();
    Run *runAt(const QModelIndex &index) const;
    QVariant dataOf(Run &run, int role) const;
    QVariant dataOf(Machine &machine, int role) const;
    QVariant dataOf(const Section &section, int role) const;

    Workspace &m_workspace;
    QList<Section> m_sections;          ///< A run's internal id is its section's row plus one.
    QHash<const QObject *, int> m_rows; ///< Of the runs, within their sections.
    QString m_filter;
    bool m_namesHosts = false; ///< The runs are on several.
    QSet<const QObject *> m_highlighted;
};

} // namespace trainscope
