#pragma once

#include "core/ssh/LoginPrompter.h"

#include <QHash>
#include <QStringList>

namespace trainscope {

/// How the last login went, for the user to read.
struct LoginRecord
{
    QString client; ///< Which one made the connection, and why.
    QStringList steps;
};

/// What the logins to one host have taught, between its connections and the user. Secrets that worked stay here, in
/// memory, for the next login. Main thread.
class LoginMemory : public QObject
{
    Q_OBJECT

public:
    /// The way in that was found to work.
    struct Way
    {
        QString openSshReason; ///< Why libssh2 could not finish, if it could not.
        bool inTerminal = false;
        /// The last login was prompt and needed nobody. So if the next is held up, the link gets the blame, once.
        bool getsInAlone = false;
        bool sharesNoLogin = false; ///< The server allows too few sessions for OpenSSH to run all over one login.
    };

    explicit LoginMemory(LoginPrompter &prompter);

    void confirmHostKey(const HostKeyQuestion &question, Reply<void> reply);
    void askSecret(const SecretQuestion &question, Reply<QString> reply);
    void secretJudged(const SecretQuestion &question, bool accepted);
    void warn(const Error &problem) { m_prompter.warn(problem); }
    void tell(const QString &text);
    void note(const QString &step);
    void notePerson();
    /// Only a login that has worked without a person shows that none is needed any more.
    void noteSuccess() { m_needsPerson = m_hasMetPerson; }
    void noteClient(const QString &description, bool isOpenSsh);

    /// It answers the host's next question for a password, and never that of a jump host.
    void offerPassword(const QString &password) { m_offered = password; }
    /// Before a login that the user may watch.
    void startOver();

    /// Such a login is made only when the user asks for it.
    bool needsPerson() const { return m_needsPerson; }
    /// Whether a further login needs nobody, and no code that is good only once.
    bool canLogInTwice() const { return !m_needsPerson && !m_needsCode; }
    bool refusedSecret() const { return m_refusedSecret; }
    bool usesOpenSsh() const { return m_usesOpenSsh; }
    const LoginRecord &record() const { return m_record; }
    /// The last lines that the other side has said.
    QString notice() const { return m_said.join(u'\n'); }
    Way &way() { return m_way; }

signals:
    void noticeChanged();

private:
    LoginPrompter &m_prompter;
    QHash<QString, QString> m_secrets; ///< By subject.
    QString m_offered;
    LoginRecord m_record;
    QStringList m_said;
    Way m_way;
    bool m_needsCode = false;
    bool m_needsPerson = false;
    bool m_hasMetPerson = false; ///< Since startOver().
    bool m_refusedSecret = false;
    bool m_usesOpenSsh = false;
};

} // namespace trainscope
