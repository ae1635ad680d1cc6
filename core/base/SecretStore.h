#pragma once

#include "core/base/Reply.h"

namespace trainscope {

/// Somewhere safe for passwords, passphrases and tokens. Main thread.
class SecretStore
{
public:
    virtual ~SecretStore() = default;

    virtual void read(const QString &key, Reply<QString> reply) = 0;
    virtual void write(const QString &key, const QString &secret, Reply<void> reply) = 0;
    virtual void remove(const QString &key) = 0;
};

} // namespace trainscope
