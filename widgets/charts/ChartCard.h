#pragma once

#include "widgets/charts/ChartPanel.h"

#include <QFrame>

class QLabel;
class QMenu;
class QToolButton;

namespace trainscope {

class ChartSettings;
class ChartView;
class Legend;

/// A chart with its title and buttons. The chart itself is made when the card first comes into view.
class ChartCard : public QFrame
{
    Q_OBJECT

public:
    ChartCard(ChartSettings &settings, ChartPanel panel, QWidget *parent = nullptr);

    const ChartPanel &panel() const { return m_panel; }
    const ChartPlan &plan() const { return m_panel.plan(); }
    /// Shows the plan's title and notes as it is now.
    void refresh();
    /// Those that take the keyboard's focus, in order.
    QWidgetList controls() const;
    void setMaximized(bool maximized);
    ChartView &view();

signals:
    void pinToggled(bool pinned);
    void maximizeToggled(bool maximized);
    void styleChosen(const trainscope::ChartStyle &style);
    /// By one place.
    void moveRequested(bool isEarlier);
    /// It is being dragged by its heading, and the pointer is there.
    void dragged(QPoint globalPosition);
    void dropped(QPoint globalPosition);
    /// For a chart that made itself, this asks for a new one that starts from it.
    void editRequested();
    void deleteRequested();
    void copyRequested();
    void saveRequested();
    void pointActivated(trainscope::Run *run, int file, qint64 line);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    enum class Drag { None, Pressed, Moving };

    void showStylePopup();
    void addSeriesActions(QMenu &menu);
    void addCorrections(QMenu &menu);
    void editSeries(const std::function<void(RunSpec &, const QString &key)> &change);

    ChartSettings &m_settings;
    ChartPanel m_panel;
    QLabel *m_title;
    QLabel *m_note;
    QToolButton *m_pin;
    QToolButton *m_style;
    QToolButton *m_maximize;
    Legend *m_lines;
    Drag m_drag = Drag::None;
    QPoint m_press;
    ChartView *m_view = nullptr;
};

} // namespace trainscope
