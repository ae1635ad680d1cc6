#include "app/cli/HostConnection.h"

#include "app/cli/Command.h"
#include "core/base/Tr.h"
#include "core/cloud/CloudHost.h"
#include "core/host/LocalHost.h"
#include "core/ssh/SshHost.h"
#include "widgets/hosts/Keychain.h"

namespace trainscope::cli {

std::unique_ptr<Host> HostConnection::makeHost(const Address &place, LoginPrompter &prompter)
{
    static Keychain keychain;
    if (place.cloud)
        return CloudHost::make(*place.cloud, {.secrets = &keychain});
    if (place.host)
        return std::make_unique<SshHost>(*place.host, prompter);
    return std::make_unique<LocalHost>();
}

HostConnection::HostConnection(const Address &place, bool reconnects)
    : m_host(makeHost(place, m_prompter))
    , m_reconnects(reconnects)
{
    connect(m_host.get(), &Host::statusChanged, this, &HostConnection::check);
    m_host->open();
}

void HostConnection::check()
{
    using State = HostStatus::State;
    const HostStatus &status = m_host->status();
    if (status.state == State::Live) {
        m_wasLive = true;
        m_warned = false;
    } else if (status.state == State::Failed || (status.state == State::Waiting && !(m_reconnects && m_wasLive))) {
        QCoreApplication::exit(report(*status.error));
    } else if (status.state == State::Waiting && !std::exchange(m_warned, true)) {
        warn(status.error->cause + u' ' + Tr::tr("Reconnecting."));
    }
}

} // namespace trainscope::cli
