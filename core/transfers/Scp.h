#pragma once

#include "core/host/RemoteFiles.h"
#include "core/transfers/ShellPipe.h"

/// The SCP protocol, without its waiting. libssh2's own SCP calls open a channel for each file and wait for each
/// acknowledgement, which costs five round trips a file.
namespace trainscope::scp {

/// Fetches whole files with one `scp -f`. They are matched by their order, so no name that the host sends is used.
/// Yields how many parts were dealt with, which is fewer than all where the host's scp does not work.
Result<qsizetype> fetch(ShellPipe &shell, const QList<RemoteFiles::Part> &parts, const RemoteFiles::Sink &sink,
                        RemoteFiles::Refusals &refusals);

/// The protocol has no way to write a line end in a name.
bool canName(const RemotePath &path);

/// Sends whole files to one `scp -t`, and uses up the shell. They must exist and be writable: after refusing one, scp
/// would take its content for commands.
Result<> send(ShellPipe &shell, const RemotePath &root, const QList<RemoteFiles::Part> &parts,
              const RemoteFiles::Feed &feed);

} // namespace trainscope::scp
