#pragma once

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QSpinBox;

namespace trainscope {

class Workspace;

/// Finds free devices across hosts and copies the line that chooses them. It also has the settings of the readings.
class FreeDevicesBar : public QWidget
{
    Q_OBJECT

public:
    static inline const QString NotifyKey = QStringLiteral("notify_free_devices");

    explicit FreeDevicesBar(Workspace &workspace, QWidget *parent = nullptr);

protected:
    /// Another page's bar may have changed the settings.
    void showEvent(QShowEvent *) override;

private:
    void find();

    Workspace &m_workspace;
    QSpinBox *m_count;
    QLabel *m_result;
    QCheckBox *m_notify;
    QComboBox *m_interval;
};

} // namespace trainscope
