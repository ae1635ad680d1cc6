#pragma once

#include "widgets/common/Throttle.h"
#include "widgets/export/ChartFigure.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFontComboBox;
class QLabel;
class QSpinBox;
class QTableWidget;

namespace trainscope {

class ChartSettings;
class ViewSettings;

/// Asks which charts a figure holds, with its size, font, labels and legend, beside a preview. It remembers the style,
/// and deletes itself.
class FigureDialog : public QDialog
{
    Q_OBJECT

public:
    FigureDialog(const Charts &charts, const ChartSettings &settings, ViewSettings &view, QWidget *parent);

signals:
    void saved(const QString &path);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    enum Column { Title, XLabel, YLabel };

    void listCharts();
    QLayout *makeForm();
    void tickAll(bool isTicked);
    QList<FigureChart> chosenCharts() const;
    ChartFigure figureOf(const QList<FigureChart> &charts, int dotsPerInch) const;
    void showPreview();
    void rememberStyle();
    void copy();
    void save();

    Charts m_charts;
    const ChartSettings &m_settings;
    ViewSettings &m_view;
    QTableWidget *m_list;
    QSpinBox *m_width;
    QSpinBox *m_height;
    QSpinBox *m_columns;
    QFontComboBox *m_font;
    QDoubleSpinBox *m_fontSize;
    QComboBox *m_legend;
    QCheckBox *m_dark;
    QLabel *m_preview;
    QLabel *m_status;
    Throttle m_refresh;
};

} // namespace trainscope
