#pragma once

#include "core/compare/ChartLayout.h"

#include <QDialog>
#include <QPointer>

class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;

namespace trainscope {

class Run;

/// Asks which series or formulas a chart shows, and against what. It deletes itself.
class CustomChartDialog : public QDialog
{
    Q_OBJECT

public:
    /// A chart without an id is new. Each line must work for one of `runs`.
    CustomChartDialog(const CustomChart &chart, const QList<Run *> &runs, QWidget *parent);

    void accept() override;

signals:
    void chosen(const trainscope::CustomChart &chart);

private:
    void insertName(const QString &name);
    QString faultOf(const CustomChart &chart) const;

    CustomChart m_chart;
    QList<QPointer<Run>> m_runs;
    QPlainTextEdit *m_lines;
    QComboBox *m_x;
    QLineEdit *m_title;
    QListWidget *m_names;
    QLabel *m_fault;
};

} // namespace trainscope
