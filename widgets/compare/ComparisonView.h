#pragma once

#include <QList>
#include <QResizeEvent>
#include <QSplitter>
#include <QString>
#include <QWidget>

class QItemSelectionModel;
class QTableView;

namespace trainscope {

class ComparisonModel;
class Run;

/// One table in three panes that scroll sideways apart: names, results and settings. However many columns there are,
/// a run's name, its result and what was different about it can be in view together.
class ComparisonView : public QSplitter
{
    Q_OBJECT

public:
    explicit ComparisonView(ComparisonModel &model, QWidget *parent = nullptr);

    QList<Run *> selectedRuns() const;
    /// Selects that run alone, unless it is selected already. It emits nothing.
    void setCurrent(const Run *run);

signals:
    /// `current` is among them, unless they are none.
    void chosen(trainscope::Run *current, const QList<trainscope::Run *> &runs);
    void hovered(trainscope::Run *run);
    void menuRequested(QPoint globalPosition);

protected:
    void leaveEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    enum Pane { Names, Results, Settings, PaneCount };

    QTableView *addPane(const QString &name);
    Pane paneOf(int column) const;
    void showColumns();
    void widenColumns();
    void shareWidth();
    void sortBy(int column);
    void select(const QList<Run *> &runs);

    ComparisonModel &m_model;
    QItemSelectionModel *m_selection;
    QList<QTableView *> m_panes;
    QList<int> m_widths; ///< That each column needs.
    QList<Run *> m_selectedBeforeReset;
    bool m_adjusting = false;
    bool m_isSizedByHand = false;
};

} // namespace trainscope
