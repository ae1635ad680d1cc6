#pragma once

#include "core/base/Stop.h"

#include <memory>

struct evp_md_ctx_st;

class QFileDevice;

namespace trainscope {

/// OpenSSL's SHA-256, which uses the processor's instructions for it. Qt's does not.
class Sha256
{
public:
    Sha256();

    void add(QByteArrayView bytes);
    /// Adds a part of an open file.
    Result<> add(QFileDevice &file, qint64 offset, qint64 length, const Stop &stop);
    /// In lower-case hexadecimal. Nothing may be added afterwards.
    QByteArray finish();

    static QByteArray of(QByteArrayView bytes);
    static Result<QByteArray> ofFile(const QString &path, qint64 offset, qint64 length, const Stop &stop);

private:
    std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st *)> m_context;
};

} // namespace trainscope
