#pragma once

#include <QDialog>

class QComboBox;
class QSpinBox;

namespace trainscope {

class Banner;
class Machine;
class Watchman;

/// Says what an automatic switch-off will do, and arms it.
class ArmingDialog : public QDialog
{
    Q_OBJECT

public:
    ArmingDialog(Watchman &watchman, Machine &machine, QWidget *parent);

    void accept() override;

private:
    Watchman &m_watchman;
    Machine &m_machine;
    QComboBox *m_checkpoints;
    QSpinBox *m_grace;
    Banner *m_problem;
};

} // namespace trainscope
