#include "core/workspace/Machine.h"

#include "core/base/Logging.h"
#include "core/cloud/CloudHost.h"
#include "core/ssh/SshHost.h"

namespace trainscope {

Machine::Machine(Kind kind, HostSpec spec, std::unique_ptr<Host> host, const QString &historyFile,
                 const probe::ToolOptions &tools)
    : m_kind(kind)
    , m_spec(std::move(spec))
    , m_host(std::move(host))
    , m_lookout(*m_host)
    , m_devices(*m_host, historyFile, tools)
    , m_modelArts(*m_host)
{
    if (!m_spec.timeZone.isEmpty())
        m_host->setTimeZone(QTimeZone(m_spec.timeZone.toUtf8()));
    connect(m_host.get(), &Host::timeZoneChanged, this, [this] {
        m_spec.timeZone = QString::fromUtf8(m_host->timeZone().id());
        emit specChanged();
    });
    connect(m_host.get(), &Host::statusChanged, this, [this] {
        const HostStatus &status = m_host->status();
        qCInfo(lcHost).noquote() << m_spec.name << "is" << status.id() << status.error.value_or(Error()).cause;
    });
    if (m_spec.autoConnect)
        m_host->open();
}

void Machine::rename(const QString &name)
{
    m_spec.name = name;
    emit specChanged();
}

void Machine::setShutdownCommand(const QString &command)
{
    m_spec.shutdownCommand = command;
    emit specChanged();
}

void Machine::setPrice(const QString &price)
{
    m_spec.price = price;
    emit specChanged();
}

LoginMemory *Machine::login() const
{
    auto *ssh = qobject_cast<SshHost *>(m_host.get());
    return ssh ? &ssh->login() : nullptr;
}

CloudHost *Machine::cloud() const
{
    return qobject_cast<CloudHost *>(m_host.get());
}

void Machine::setKeys(const CloudKeys &keys)
{
    m_spec.account = m_spec.cloud;
    cloud()->close();
    cloud()->setKeys(keys);
    setConnected(true);
}

void Machine::setTarget(const SshTarget &target)
{
    auto *ssh = qobject_cast<SshHost *>(m_host.get());
    if (!ssh || target == m_spec.target)
        return;
    if (m_spec.name == m_spec.target.title())
        m_spec.name = target.title();
    m_spec.target = target;
    ssh->close();
    ssh->setTarget(target);
    setConnected(true);
}

void Machine::setConnected(bool connected)
{
    m_spec.autoConnect = connected;
    if (connected)
        m_host->open();
    else
        m_host->close();
    emit specChanged();
}

} // namespace trainscope
