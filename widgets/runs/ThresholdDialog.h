#pragma once

#include "core/runs/Run.h"

#include <QDialog>
#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace trainscope {

/// Adds a threshold to a run, or removes those that it has.
class ThresholdDialog : public QDialog
{
    Q_OBJECT

public:
    ThresholdDialog(Run &run, QWidget *parent);

    void accept() override;

private:
    Run &m_run;
    QComboBox *m_series;
    QComboBox *m_side;
    QLineEdit *m_value;
    QLabel *m_hint;
};

} // namespace trainscope
