#pragma once

#include "tests/support/Testing.h"

#include <QProcess>
#include <QTemporaryDir>

namespace trainscope::test {

/// MIT's real Kerberos KDC on a loopback port, with the test account and "host/localhost". While it lives, the programs
/// that a test starts belong to its realm.
class Kdc
{
public:
    Kdc();
    ~Kdc();
    Q_DISABLE_COPY_MOVE(Kdc)

    /// What an sshd needs to check tickets.
    QStringList serverEnvironment() const;
    bool getTicket() const;

private:
    QString path(const QString &name) const { return m_folder.filePath(name); }

    QTemporaryDir m_folder;
    ScopedVariable m_config;
    ScopedVariable m_profile;
    ScopedVariable m_cache;
    ScopedVariable m_path;
    QProcess m_process;
};

} // namespace trainscope::test
