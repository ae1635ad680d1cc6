#pragma once

#include "widgets/compare/SweepPlot.h"

class QComboBox;

namespace trainscope {

/// A scatter plot of one column against another, beside parallel coordinates of the varied settings and that result.
class SweepPlots : public QWidget
{
    Q_OBJECT

public:
    SweepPlots();

    /// Whether a setting varies, and there is a result to draw it against.
    static bool canShow(const Comparison &table);
    /// It chooses the columns.
    void setContent(SweepPlot::Content content);
    void setHighlighted(const QSet<const QObject *> &runs);

signals:
    void brushed(const trainscope::Brushes &brushes);
    void hovered(trainscope::Run *run);
    void chosen(trainscope::Run *run);

private:
    /// Lists the columns, and yields the one that is chosen.
    int offer(QComboBox &box, const QList<int> &columns, const QString &chosenId, int usual);
    void showContent();

    SweepPlot::Content m_content;
    QComboBox *m_result;
    QComboBox *m_setting;
    QString m_resultId; ///< As the user chose, or empty.
    QString m_settingId;
    SweepPlot *m_scatter;
    SweepPlot *m_parallel;
};

} // namespace trainscope
