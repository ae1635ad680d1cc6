#pragma once

#include "core/base/SecretStore.h"

namespace trainscope {

/// The system's keychain. Where there is none, writing fails; it never falls back to a file.
class Keychain : public SecretStore
{
public:
    void read(const QString &key, Reply<QString> reply) override;
    void write(const QString &key, const QString &secret, Reply<void> reply) override;
    void remove(const QString &key) override;
};

} // namespace trainscope
