#pragma once

#include "widgets/charts/ChartPanel.h"

#include <QScrollArea>

#include <functional>

class QLabel;
class QToolButton;

namespace trainscope {

class ChartCard;
class ChartSettings;

/// The charts, in folding sections and in as many columns as fit.
class ChartGrid : public QScrollArea
{
    Q_OBJECT

public:
    using LayoutChange = std::function<void(ChartLayout &)>;

    explicit ChartGrid(ChartSettings &settings, QWidget *parent = nullptr);

    /// In the order that ChartLayout has given them.
    void setPlans(QList<ChartPlan> plans, const QStringList &foldedSections);
    void setFilter(const QString &text);
    /// Shown where there is no chart.
    void setEmptyText(const QString &text);
    void scrollTo(const QString &key);

    /// Whether one chart has the grid to itself.
    bool isMaximized() const { return !m_maximized.isEmpty(); }
    void restore();

    /// Those that are shown, in order.
    const QList<ChartCard *> &cards() const { return m_cards; }
    /// All that suit the filter and are not folded away, even those that scrolling has not reached.
    Charts charts() const;

signals:
    void layoutChangeRequested(const trainscope::ChartGrid::LayoutChange &change);
    void maximizedChanged();
    void editRequested(const trainscope::ChartPlan &plan);
    void copyRequested(const trainscope::Charts &charts);
    void saveRequested(const trainscope::Charts &charts);
    void pointActivated(trainscope::Run *run, int file, qint64 line);

protected:
    bool viewportEvent(QEvent *event) override;

private:
    struct Section
    {
        QString name;
        int size = 0;  ///< With the charts that are folded away.
        Charts charts; ///< Those that have cards.
    };

    bool isWanted(const ChartPlan &plan) const;
    bool isFolded(const QString &section) const;
    void rebuild();
    qsizetype gatherSections();
    void noteOwnZooms();
    void placeCards();
    void placeHeadings();
    ChartCard *makeCard(const ChartPanel &panel);
    QToolButton *makeSectionHeading(const QString &section);
    void setMaximized(const QString &key);
    void moveChart(const ChartCard &card, const ChartCard *target);
    void markDropTarget(const ChartCard *target);
    ChartCard *cardAt(QPoint globalPosition) const;
    QList<PanelLayout> panelLayouts() const;
    void arrange();
    void orderTabs();

    ChartSettings &m_settings;
    QList<ChartPlan> m_plans;
    QStringList m_folded;
    QList<Section> m_sections;
    QHash<QString, std::shared_ptr<ChartCurves>> m_curves; ///< By key.
    QList<ChartCard *> m_cards;
    QHash<QString, QToolButton *> m_headings;
    QLabel *m_message;
    QString m_emptyText;
    QString m_filter;
    QString m_maximized;
    int m_mostPanels = ChartPanel::PanelsPerPage;
    bool m_hasMore = false;
    bool m_sideBySide = false;
};

} // namespace trainscope
