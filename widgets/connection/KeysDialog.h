#pragma once

#include "core/cloud/CloudKeys.h"

#include <QDialog>
#include <QPointer>

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace trainscope {

class Banner;
class Machine;
class Workspace;

/// Takes the keys of a bucket or a ModelArts account, and connects it. They are stored once they have worked.
class KeysDialog : public QDialog
{
    Q_OBJECT

public:
    /// Without a place, it asks for that too.
    KeysDialog(Workspace &workspace, const std::optional<CloudPlace> &place, QWidget *parent);

    void accept() override;
    void reject() override;

signals:
    void connected(trainscope::Machine *machine);

private:
    CloudPlace::Kind kind() const;
    void showKind();
    CloudKeys typedKeys() const;
    void followConnection();
    void dropAttempt();

    Workspace &m_workspace;
    QFormLayout *m_form;
    QComboBox *m_kind;
    QLineEdit *m_bucket;
    QLineEdit *m_region;
    QLineEdit *m_accessKey;
    QLineEdit *m_secretKey;
    QLineEdit *m_token;
    QLineEdit *m_project;
    QLineEdit *m_endpoint;
    Banner *m_banner;
    QPointer<Machine> m_connecting;
    CloudKeys m_tried;
    bool m_isNew = false;
};

} // namespace trainscope
