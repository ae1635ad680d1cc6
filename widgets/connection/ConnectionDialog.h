#pragma once

#include "core/ssh/LoginMemory.h"
#include "core/ssh/SshTarget.h"
#include "widgets/common/Banner.h"

#include <QDialog>

namespace trainscope {

class Machine;
struct HostStatus;

/// "Why can't I connect?": each step of the last login with the server's answer, and the choice of client.
class ConnectionDialog : public QDialog
{
    Q_OBJECT

public:
    ConnectionDialog(const SshTarget &target, const LoginRecord &record, const std::optional<Error> &error,
                     QWidget *parent);

    /// For a host of the workspace, which connects again as chosen.
    static void openFor(Machine &machine, QWidget *parent);

signals:
    void reconnectRequested(trainscope::SshTarget::Client client);
};

/// A login under way, with what the other side says. A web address in that gets a button.
Banner::Content connectingBanner(const QString &name, const HostStatus &status);

} // namespace trainscope
