#include "core/base/Sha256.h"

#include "core/base/Files.h"

#include <QFile>

#include <openssl/evp.h>

namespace trainscope {

Digest::Digest(Kind kind)
    : m_context(EVP_MD_CTX_new(), EVP_MD_CTX_free)
{
    Q_CHECK_PTR(m_context.get());
    EVP_DigestInit_ex(m_context.get(), kind == Kind::Md5 ? EVP_md5() : EVP_sha256(), nullptr);
}

void Digest::add(QByteArrayView bytes)
{
    EVP_DigestUpdate(m_context.get(), bytes.data(), bytes.size());
}

Result<> Digest::add(QFileDevice &file, qint64 offset, qint64 length, const Stop &stop)
{
    QByteArray buffer(std::min<qint64>(length, 1 << 20), Qt::Uninitialized);
    if (!file.seek(offset))
        return fail(readError(file));
    for (qint64 left = length; left > 0;) {
        TRY(stop.check());
        const qint64 count = file.read(buffer.data(), std::min<qint64>(left, buffer.size()));
        if (count < 0)
            return fail(readError(file));
        if (count == 0)
            break; // A shorter file has another digest, which says enough.
        add({buffer.constData(), count});
        left -= count;
    }
    return {};
}

QByteArray Digest::finish()
{
    QByteArray digest(EVP_MD_CTX_get_size(m_context.get()), Qt::Uninitialized);
    EVP_DigestFinal_ex(m_context.get(), reinterpret_cast<unsigned char *>(digest.data()), nullptr);
    return digest.toHex();
}

QByteArray Sha256::of(QByteArrayView bytes)
{
    Sha256 hash;
    hash.add(bytes);
    return hash.finish();
}

Result<QByteArray> Sha256::ofFile(const QString &path, qint64 offset, qint64 length, const Stop &stop)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return fail(readError(file));
    Sha256 hash;
    return hash.add(file, offset, length, stop).map([&hash] { return hash.finish(); });
}

} // namespace trainscope
