#include "core/ssh/KeyFile.h"

#include "core/base/Files.h"
#include "core/base/Tr.h"
#include "core/ssh/PuttyKey.h"

#include <QDataStream>
#include <QFile>

namespace trainscope {

namespace {

constexpr qint64 MaxKeyBytes = 64 << 10;

std::optional<PublicKey> parsePublicLine(const QByteArray &line)
{
    const QByteArrayList fields = line.simplified().split(' ');
    const PublicKey key{QByteArray::fromBase64(fields.value(1))};
    return fields.size() >= 2 && key.type() == fields[0] ? std::optional(key) : std::nullopt;
}

/// Reads the unencrypted header of OpenSSH's PROTOCOL.key.
void readOpenSshHeader(KeyFile &key)
{
    QByteArrayList lines = key.text.split('\n');
    lines.removeIf([](const QByteArray &line) { return line.startsWith("-----"); });
    QDataStream stream(QByteArray::fromBase64(lines.join()).mid(sizeof "openssh-key-v1"));
    QByteArray cipher;
    QByteArray derivation;
    QByteArray derivationOptions;
    quint32 keyCount = 0;
    QByteArray blob;
    stream >> cipher >> derivation >> derivationOptions >> keyCount >> blob;
    if (stream.status() == QDataStream::Ok) {
        key.encrypted = cipher != "none";
        key.publicKey = PublicKey{blob};
    }
}

} // namespace

std::optional<PublicKey> readPublicKey(const QString &path)
{
    return parsePublicLine(readSmallFile(path, MaxKeyBytes).value_or(QByteArray()));
}

Result<KeyFile> KeyFile::load(const QString &path)
{
    Result<QByteArray> text = readSmallFile(path, MaxKeyBytes);
    KeyFile key{.path = path, .publicKey = readPublicKey(path + ".pub")};
    if (!text)
        return key.publicKey && !QFile::exists(path) ? Result<KeyFile>(key) : fail(text.error());

    if (const std::optional<PuttyKey> putty = PuttyKey::parse(*text))
        return KeyFile{.path = path, .text = putty->openSshText, .publicKey = putty->publicKey, .isPuttys = true};

    const qsizetype start = text->indexOf("-----BEGIN");
    if (start < 0 || !text->contains("PRIVATE KEY-----")) {
        key.publicKey = parsePublicLine(*text);
        if (key.publicKey)
            return key;
        return fail(Tr::tr("%1 is not a private key in OpenSSH, PEM or PuTTY form.").arg(path),
                    Tr::tr("Name the private key file, and check that it is whole."));
    }

    key.text = text->mid(start).replace('\r', "").trimmed() + '\n';
    key.encrypted = key.text.contains("ENCRYPTED");
    if (key.text.startsWith("-----BEGIN OPENSSH"))
        readOpenSshHeader(key);
    return key;
}

} // namespace trainscope
