#pragma once

#include "core/compare/Comparison.h"

#include <QMenu>

namespace trainscope {

class Project;
class ViewSettings;

/// Chooses what the comparison table lists: its runs, its settings and each of its columns.
class ColumnsMenu : public QMenu
{
    Q_OBJECT

public:
    static inline const QString OnlyTickedKey = QStringLiteral("compare_only_ticked");
    static inline const QString OnlyDifferencesKey = QStringLiteral("compare_only_differences");

    ColumnsMenu(ViewSettings &view, QWidget *parent);

    /// `table` still has the columns that are hidden.
    void setTable(Project &project, const Comparison &table);

signals:
    void viewChanged();

private:
    void fill();
    void addFlag(const QString &text, const QString &key, bool usual);
    void askForSeries();

    ViewSettings &m_view;
    Project *m_project = nullptr;
    Comparison m_headings; ///< Without rows.
};

} // namespace trainscope
