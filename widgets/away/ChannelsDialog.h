#pragma once

#include "core/notify/Webhook.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QPushButton;

namespace trainscope {

class Banner;
class Outbox;
class TextTable;
class Watchman;

/// Lists the channels that alerts go to, with how each fares, and adds one.
class ChannelsDialog : public QDialog
{
    Q_OBJECT

public:
    ChannelsDialog(Watchman &watchman, QWidget *parent);

private:
    void showChannels();
    void showService();
    Result<Webhook> typedHook() const;
    void add();
    void test();
    void showOutcome(const QString &success, const Result<> &outcome);

    Outbox &m_outbox;
    TextTable *m_channels;
    QPushButton *m_remove;
    QComboBox *m_service;
    QLineEdit *m_address;
    QLineEdit *m_secret;
    QPushButton *m_add;
    QPushButton *m_test;
    Banner *m_outcome;
    bool m_isServiceChosen = false;
};

} // namespace trainscope
