#pragma once

#include "core/base/Stop.h"

#include <memory>

struct evp_md_ctx_st;

class QFileDevice;

namespace trainscope {

/// OpenSSL's hashes, which use the processor's instructions. Qt's do not.
class Digest
{
public:
    enum class Kind { Sha256, Md5 };

    explicit Digest(Kind kind);

    void add(QByteArrayView bytes);
    /// Adds a part of an open file.
    Result<> add(QFileDevice &file, qint64 offset, qint64 length, const Stop &stop);
    /// In lower-case hexadecimal. Nothing may be added afterwards.
    QByteArray finish();

private:
    std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st *)> m_context;
};

class Sha256 : public Digest
{
public:
    Sha256()
        : Digest(Kind::Sha256)
    {}

    static QByteArray of(QByteArrayView bytes);
    static Result<QByteArray> ofFile(const QString &path, qint64 offset, qint64 length, const Stop &stop);
};

} // namespace trainscope
