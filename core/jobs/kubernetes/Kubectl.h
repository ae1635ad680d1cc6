#pragma once

#include "core/host/Host.h"

namespace trainscope {

/// How kubectl is called, and what its failures mean.
struct Kubectl
{
    QString context; ///< Either is empty for kubectl's own choice.
    QString space;

    /// A command line for `sh`, after HostCommand::preamble().
    QString line(const QStringList &arguments) const;
    /// Runs it once, and yields what it printed.
    void run(Host &host, const QStringList &arguments, Reply<QByteArray> reply) const;

    /// The error is of the kind NotFound where kubectl itself is missing.
    static Error explain(int status, const QString &errors);
};

} // namespace trainscope
