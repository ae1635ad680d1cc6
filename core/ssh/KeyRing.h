#pragma once

#include "core/ssh/KeyFile.h"
#include "core/ssh/LoginQuestions.h"

#include <libssh2.h>

#include <deque>
#include <functional>
#include <memory>

namespace trainscope {

class Session;

/// The keys and certificates of one login, from files and from the agent. Each is offered once.
class KeyRing
{
public:
    /// Whether the server took the proof. It may still want another.
    using Taken = Result<bool>;

    KeyRing(Session &session, LoginQuestions &questions);

    /// Goes on from where the last call stopped, until the server takes a key or none is left.
    Taken offerMore();

    bool hasOneTaken() const { return m_hasOneTaken; }
    const QStringList &refused() const { return m_refused; }
    /// With a key that the user named.
    const std::optional<Error> &problem() const { return m_problem; }
    /// A key that the server would take, but with which only OpenSSH can sign.
    const QString &keyForOpenSsh() const { return m_keyForOpenSsh; }

private:
    struct AgentCloser
    {
        void operator()(LIBSSH2_AGENT *agent) const { libssh2_agent_free(agent); }
    };
    using Offer = std::function<Taken()>;

    void loadFiles();
    std::vector<libssh2_agent_publickey *> agentIdentities();
    void plan();
    QList<PublicKey> certificatesFor(const KeyFile &key) const;

    Taken offerFile(const KeyFile &key);
    Taken offerLockedFile(const KeyFile &key);
    Result<int> sign(const KeyFile &key, const QByteArray &passphrase);
    Taken offerFromAgent(libssh2_agent_publickey *identity);
    Taken checkForOpenSsh(const PublicKey &key, const QString &name);
    Taken wouldAccept(const PublicKey &key);
    void noteExpiry(const PublicKey &key, const QString &name);
    void noteRefusal(const QString &name);

    Session &m_session;
    LoginQuestions &m_questions;
    const SshEndpoint &m_endpoint;
    QByteArray m_user;
    std::unique_ptr<LIBSSH2_AGENT, AgentCloser> m_agent;
    QList<KeyFile> m_files;
    std::optional<std::deque<Offer>> m_offers; ///< Planned at the first call.
    bool m_hasOneTaken = false;
    QStringList m_refused;
    std::optional<Error> m_problem;
    QString m_keyForOpenSsh;
};

} // namespace trainscope
