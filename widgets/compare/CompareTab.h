#pragma once

#include "core/compare/ColumnScale.h"
#include "core/compare/Comparer.h"
#include "widgets/common/Throttle.h"

#include <QFrame>
#include <QPointer>
#include <QSet>

class QLabel;
class QLineEdit;
class QToolButton;

namespace trainscope {

class ColumnsMenu;
class ComparisonModel;
class ComparisonView;
class Project;
class RankingBar;
class SweepPlots;
class Workspace;

/// The runs of the selected run's project in a table and in plots, under a line that says which is best.
class CompareTab : public QFrame
{
    Q_OBJECT

public:
    /// As they are filtered, picked and sorted, with every figure up to date.
    struct Tables
    {
        Comparison runs;
        std::optional<Comparison> groups;
        bool listsGroups = false;

        const Comparison &listed() const { return listsGroups ? *groups : runs; }
    };

    explicit CompareTab(Workspace &workspace, QWidget *parent = nullptr);

    void refresh(Run &selected);
    void setHighlighted(const QSet<const QObject *> &runs);
    Tables wholeTables(Run &selected);

signals:
    /// `current` is among them, unless they are none.
    void chosen(trainscope::Run *current, const QList<trainscope::Run *> &runs);
    void hovered(trainscope::Run *run);
    void menuRequested(QPoint globalPosition);

protected:
    void showEvent(QShowEvent *event) override;

private:
    QLayout *makeControls();
    void connectControls();
    void select(Run &run);
    Comparison compare(qsizetype budget);
    /// Drops the rows that the brushes leave out, and the hidden columns.
    Comparison narrowed(Comparison table, const Brushes &brushes) const;
    void pick(const Brushes &brushes);
    void rebuild();
    void showTable(const Comparison &all, const Brushes &brushes);
    void showControls(const Comparison &all);
    void showSummary();

    Workspace &m_workspace;
    Comparer m_comparer;
    ComparisonModel *m_model;
    ComparisonView *m_view;
    SweepPlots *m_plots;
    RankingBar *m_ranking;
    ColumnsMenu *m_columns;
    QLineEdit *m_filter;
    QToolButton *m_listGroups;
    QToolButton *m_showPlots;
    QToolButton *m_clearPick;
    QToolButton *m_baseline;
    QLabel *m_best;
    QLabel *m_summary;
    QPointer<Run> m_selected;
    Project *m_project = nullptr;
    QMetaObject::Connection m_projectEdits;
    QDeadlineTimer m_nextRefresh{0};
    quint64 m_tableCount = 0;
    Throttle m_rebuild;
};

} // namespace trainscope
