#include "core/ssh/KeyRing.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/ssh/Session.h"

#include <QDir>

namespace trainscope {

namespace {

constexpr int MaxPassphraseTries = 3;

/// libssh2 reports a valid signature that is only one of several factors as "unverified".
bool keyWasTaken(int code)
{
    return code == 0 || code == LIBSSH2_ERROR_PUBLICKEY_UNVERIFIED;
}

PublicKey keyOf(const libssh2_agent_publickey &identity)
{
    return {{reinterpret_cast<const char *>(identity.blob), static_cast<qsizetype>(identity.blob_len)}};
}

QString nameOf(const libssh2_agent_publickey &identity)
{
    return Tr::tr("%1 (in the agent)").arg(printable(QString::fromUtf8(identity.comment)));
}

/// libssh2 drops a part of a token's signature, and asks the agent for SHA-1 with an RSA certificate.
bool agentCannotSignWith(const PublicKey &key)
{
    return key.isOfToken() || (key.isCertificate() && key.type().startsWith("ssh-rsa"));
}

Error lockedPuttyKey(const QString &path)
{
    return {
        Tr::tr("The PuTTY key %1 has a passphrase, so only Pageant can use it.").arg(QDir::toNativeSeparators(path)),
        Tr::tr("Open the file with Pageant, and connect again. Or load it in PuTTYgen, choose Conversions > Export "
               "OpenSSH key, and name the new file with -i.")};
}

} // namespace

KeyRing::KeyRing(Session &session, LoginQuestions &questions)
    : m_session(session)
    , m_questions(questions)
    , m_endpoint(session.endpoint())
    , m_user(m_endpoint.user.toUtf8())
{}

KeyRing::Taken KeyRing::offerMore()
{
    if (!m_offers)
        plan();
    while (!m_offers->empty()) {
        const Offer offer = std::move(m_offers->front());
        m_offers->pop_front();
        Taken taken = offer();
        // A server that hangs up over keys would do so again, so this is no reason to reconnect.
        if (!taken && m_session.wasDismissed() && !m_refused.isEmpty()) {
            return fail(taken.error().cause,
                        Tr::tr("Name the right key with -i, and add -o IdentitiesOnly=yes to offer no other."));
        }
        m_hasOneTaken = m_hasOneTaken || taken == true;
        if (!taken || *taken)
            return taken;
    }
    return false;
}

void KeyRing::loadFiles()
{
    for (const QString &path : m_endpoint.identityFiles) {
        if (const Result<KeyFile> key = KeyFile::load(path)) {
            m_files += *key;
            if (key->isPuttys && key->text.isEmpty())
                m_problem = lockedPuttyKey(path);
        } else if (!m_endpoint.identitiesAreDefaults) {
            m_problem = key.error();
            m_questions.note(key.error().cause);
        }
    }
}

/// Those that the config names come first.
std::vector<libssh2_agent_publickey *> KeyRing::agentIdentities()
{
    m_agent.reset(m_endpoint.agentSocket == "none" ? nullptr : libssh2_agent_init(m_session.handle()));
    if (m_agent && !m_endpoint.agentSocket.isEmpty())
        libssh2_agent_set_identity_path(m_agent.get(), m_endpoint.agentSocket.toLocal8Bit().constData());
    if (!m_agent || libssh2_agent_connect(m_agent.get()) != 0 || libssh2_agent_list_identities(m_agent.get()) != 0) {
        m_questions.note(Tr::tr("There is no SSH agent."));
        return {};
    }

    std::vector<libssh2_agent_publickey *> identities;
    for (libssh2_agent_publickey *next = nullptr; libssh2_agent_get_identity(m_agent.get(), &next, next) == 0;)
        identities.push_back(next);
    const auto others = std::ranges::stable_partition(identities, [this](const libssh2_agent_publickey *identity) {
        return std::ranges::any_of(m_files, [held = keyOf(*identity)](const KeyFile &key) {
            return key.publicKey && held.holds(*key.publicKey);
        });
    });
    if (m_endpoint.identitiesOnly)
        identities.erase(others.begin(), others.end());
    return identities;
}

/// Keys that need no question come first, the named ones before the agent's: a server allows only so many tries.
void KeyRing::plan()
{
    loadFiles();
    std::deque<Offer> open;
    std::deque<Offer> held;
    std::deque<Offer> locked;
    std::deque<Offer> foreign;
    for (const KeyFile &key : std::as_const(m_files)) {
        if (key.publicKey && key.publicKey->isOfToken())
            foreign.emplace_back([this, key] { return checkForOpenSsh(*key.publicKey, key.path); });
        else if (key.encrypted && !m_endpoint.batchMode)
            locked.emplace_back([this, key] { return offerLockedFile(key); });
        else if (!key.encrypted && !key.text.isEmpty())
            open.emplace_back([this, key] { return offerFile(key); });
    }
    for (libssh2_agent_publickey *identity : agentIdentities()) {
        const PublicKey key = keyOf(*identity);
        if (agentCannotSignWith(key))
            foreign.emplace_back([=, this] { return checkForOpenSsh(key, nameOf(*identity)); });
        else
            held.emplace_back([=, this] { return offerFromAgent(identity); });

        // The agent signs only for what it holds, and a certificate in a file is not that.
        const auto file = std::ranges::find(m_files, std::optional(key), &KeyFile::publicKey);
        if (file != m_files.end() && !file->text.isEmpty())
            continue;
        for (const PublicKey &certificate : certificatesFor(file == m_files.end() ? KeyFile{.publicKey = key} : *file))
            foreign.emplace_back([=, this] { return checkForOpenSsh(certificate, nameOf(*identity)); });
    }

    m_offers = m_endpoint.identitiesAreDefaults ? held : open;
    for (const std::deque<Offer> &offers : {m_endpoint.identitiesAreDefaults ? open : held, locked, foreign})
        m_offers->insert(m_offers->end(), offers.begin(), offers.end());
}

QList<PublicKey> KeyRing::certificatesFor(const KeyFile &key) const
{
    QList<PublicKey> certificates;
    for (const QString &path : m_endpoint.certificateFiles + QStringList{key.path + "-cert.pub"}) {
        const std::optional<PublicKey> certificate = readPublicKey(path);
        if (certificate && (!key.publicKey || certificate->holds(*key.publicKey))
            && !certificates.contains(*certificate))
            certificates += *certificate;
    }
    return certificates;
}

Result<int> KeyRing::sign(const KeyFile &key, const QByteArray &passphrase)
{
    const auto offer = [&](const QByteArray &publicLine) {
        return m_session.complete([&] {
            return libssh2_userauth_publickey_frommemory(m_session.handle(), m_user.constData(), m_user.size(),
                                                         publicLine.isEmpty() ? nullptr : publicLine.constData(),
                                                         publicLine.size(), key.text.constData(), key.text.size(),
                                                         passphrase.constData());
        });
    };
    Result<int> code = offer({});
    for (const PublicKey &certificate : certificatesFor(key)) {
        if (code == LIBSSH2_ERROR_AUTHENTICATION_FAILED)
            code = offer(certificate.type() + ' ' + certificate.blob.toBase64());
        if (code == LIBSSH2_ERROR_AUTHENTICATION_FAILED)
            noteExpiry(certificate, key.path);
    }
    if (code == LIBSSH2_ERROR_AUTHENTICATION_FAILED)
        noteRefusal(key.path);
    else if (code && keyWasTaken(*code))
        m_questions.note(Tr::tr("The key %1 was accepted.").arg(key.path));
    return code;
}

KeyRing::Taken KeyRing::offerFile(const KeyFile &key)
{
    return sign(key, {}).map([&](int code) {
        if (!keyWasTaken(code) && code != LIBSSH2_ERROR_AUTHENTICATION_FAILED) {
            m_problem = {Tr::tr("The key %1 cannot be used: %2.").arg(key.path, m_session.lastMessage()),
                         Tr::tr("Check that the file is whole, and an RSA, ECDSA or Ed25519 key.")};
            m_questions.note(m_problem->cause);
        }
        return keyWasTaken(code);
    });
}

KeyRing::Taken KeyRing::offerLockedFile(const KeyFile &key)
{
    if (key.publicKey && certificatesFor(key).isEmpty()) {
        Taken wanted = wouldAccept(*key.publicKey);
        if (!wanted || !*wanted) {
            noteRefusal(key.path);
            return wanted;
        }
    }
    SecretQuestion question{SecretQuestion::Kind::Passphrase, key.path};
    for (int i = 0; i < MaxPassphraseTries; ++i) {
        const Result<QString> passphrase = m_questions.askSecret(question);
        const Result<int> code = passphrase.and_then([&](const QString &text) { return sign(key, text.toUtf8()); });
        TRY(code);
        const bool decrypted = keyWasTaken(*code) || *code == LIBSSH2_ERROR_AUTHENTICATION_FAILED;
        m_questions.secretJudged(question, decrypted);
        if (decrypted)
            return keyWasTaken(*code);
        question.again = true;
    }
    m_problem = {Tr::tr("The passphrase does not unlock %1.").arg(key.path), Tr::tr("Check it and connect again.")};
    return false;
}

KeyRing::Taken KeyRing::offerFromAgent(libssh2_agent_publickey *identity)
{
    const Result<int> code =
        m_session.complete([&] { return libssh2_agent_userauth(m_agent.get(), m_user.constData(), identity); });
    TRY(code);
    // An agent that would not sign gets the same code as a key that was taken.
    if (*code != 0 && m_session.lastMessage().startsWith("Callback")) {
        m_problem = {Tr::tr("The agent would not sign with %1.").arg(nameOf(*identity)),
                     Tr::tr("Unlock the agent or allow the key's use, then connect again.")};
        m_questions.note(m_problem->cause);
        return false;
    }
    if (keyWasTaken(*code)) {
        m_questions.note(Tr::tr("The key %1 was accepted.").arg(nameOf(*identity)));
    } else {
        noteRefusal(nameOf(*identity));
        noteExpiry(keyOf(*identity), nameOf(*identity));
    }
    return keyWasTaken(*code);
}

KeyRing::Taken KeyRing::checkForOpenSsh(const PublicKey &key, const QString &name)
{
    if (!m_keyForOpenSsh.isEmpty())
        return false;
    const Taken wanted = wouldAccept(key);
    TRY(wanted);
    if (*wanted) {
        m_keyForOpenSsh = name;
    } else {
        noteRefusal(name);
        noteExpiry(key, name);
    }
    return false;
}

KeyRing::Taken KeyRing::wouldAccept(const PublicKey &key)
{
    // The server is shown the public key first, and a signature is wanted only if it would do.
    bool wanted = false;
    void *flag = &wanted;
    const auto decline = [](LIBSSH2_SESSION *, unsigned char **, size_t *, const unsigned char *, size_t, void **data) {
        *static_cast<bool *>(*data) = true;
        return -1;
    };
    const auto call = [&] {
        return libssh2_userauth_publickey(m_session.handle(), m_user.constData(),
                                          reinterpret_cast<const unsigned char *>(key.blob.constData()),
                                          key.blob.size(), +decline, &flag);
    };
    return m_session.complete(call).map([&wanted](int) { return wanted; });
}

void KeyRing::noteExpiry(const PublicKey &key, const QString &name)
{
    const QDateTime expiry = key.expiry();
    if (!expiry.isValid() || expiry > QDateTime::currentDateTime())
        return;
    m_problem = {Tr::tr("The certificate of %1 expired on %2.").arg(name, expiry.toString("yyyy-MM-dd HH:mm")),
                 Tr::tr("Have a new one issued, and connect again.")};
    m_questions.note(m_problem->cause);
}

void KeyRing::noteRefusal(const QString &name)
{
    m_refused += name;
    m_questions.note(Tr::tr("The key %1 was refused.").arg(name));
}

} // namespace trainscope
