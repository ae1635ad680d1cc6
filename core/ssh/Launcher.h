#pragma once

#include "core/ssh/SshTarget.h"

/// The providers' commands that find a machine, get a key for it and log in: gcloud, az and tsh.
namespace trainscope::launcher {

bool isOne(const QStringList &words);
/// A remote command and the options for ssh are dropped.
Result<SshTarget> parse(const QStringList &words);

/// Whether it runs OpenSSH, and so takes its options. tsh is a client of its own.
bool runsOpenSsh(const QStringList &launcher);
/// The words that run `command` on the machine, or a login shell if that is empty.
QStringList commandLine(const QStringList &launcher, const QStringList &sshOptions, const QString &command);

} // namespace trainscope::launcher
