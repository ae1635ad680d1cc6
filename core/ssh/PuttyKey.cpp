#include "core/ssh/PuttyKey.h"

#include <QDataStream>
#include <QtEndian>

#include <algorithm>

namespace trainscope {

namespace {

constexpr qsizetype Ed25519Bytes = 32;
constexpr qsizetype CipherBlock = 8;

/// The bytes in the lines that follow a line such as "Public-Lines: 6".
QByteArray blobAfter(const QByteArrayList &lines, const QByteArray &label)
{
    const auto heading = std::ranges::find_if(lines, [&](const QByteArray &line) { return line.startsWith(label); });
    if (heading == lines.end())
        return {};
    const qsizetype count = heading->sliced(label.size()).trimmed().toInt();
    return count > 0 && count < lines.end() - heading
               ? QByteArray::fromBase64(lines.sliced(heading - lines.begin() + 1, count).join())
               : QByteArray();
}

// On SSH's wire, a string or a number follows its length, as it does in a QDataStream.

QByteArrayList unpacked(const QByteArray &blob)
{
    QByteArrayList fields;
    for (QDataStream stream(blob); !stream.atEnd() && stream.status() == QDataStream::Ok;)
        stream >> fields.emplace_back();
    return fields;
}

QByteArray number(qsizetype value)
{
    QByteArray bytes(4, '\0');
    qToBigEndian(quint32(value), bytes.data());
    return bytes;
}

QByteArray packed(const QByteArrayList &fields)
{
    QByteArray blob;
    for (const QByteArray &field : fields)
        blob += number(field.size()) + field;
    return blob;
}

/// PuTTY keeps the two halves apart. OpenSSH has them in one list, in another order.
QByteArrayList openSshFields(const QByteArrayList &open, const QByteArrayList &secret)
{
    const QByteArray type = open.value(0);
    if (type == "ssh-rsa" && open.size() == 3 && secret.size() >= 4)
        return {type, open[2], open[1], secret[0], secret[3], secret[1], secret[2]};
    if (type == "ssh-ed25519" && open.size() == 2 && !secret.isEmpty())
        return open + QByteArrayList{secret[0].leftJustified(Ed25519Bytes, '\0') + open[1]};
    if (type.startsWith("ecdsa-sha2-") && open.size() == 3 && !secret.isEmpty())
        return open + secret.first(1);
    return {};
}

/// OpenSSH's PROTOCOL.key, without a cipher.
QByteArray openSshFile(const QByteArray &publicBlob, const QByteArrayList &fields)
{
    QByteArray section = number(0) + number(0) + packed(fields + QByteArrayList{"putty"});
    for (char padding = 1; section.size() % CipherBlock != 0; ++padding)
        section += padding;
    const QByteArray key =
        QByteArray("openssh-key-v1") + '\0' + packed({"none", "none", ""}) + number(1) + packed({publicBlob, section});
    const QByteArray text = key.toBase64();
    QByteArray lines;
    for (qsizetype start = 0; start < text.size(); start += 64)
        lines += text.mid(start, 64) + '\n';
    const QByteArray label = " OPENSSH PRIVATE KEY-----\n";
    return "-----BEGIN" + label + lines + "-----END" + label;
}

} // namespace

std::optional<PuttyKey> PuttyKey::parse(const QByteArray &text)
{
    const QByteArrayList lines = QByteArray(text).replace('\r', "").split('\n');
    PuttyKey key{{blobAfter(lines, "Public-Lines:")}};
    const QByteArray secret = blobAfter(lines, "Private-Lines:");
    if (!text.contains("PuTTY-User-Key-File-") || key.publicKey.blob.isEmpty() || secret.isEmpty())
        return std::nullopt;
    if (!lines.contains("Encryption: none"))
        return key;
    if (const QByteArrayList fields = openSshFields(unpacked(key.publicKey.blob), unpacked(secret)); !fields.isEmpty())
        key.openSshText = openSshFile(key.publicKey.blob, fields);
    return key;
}

} // namespace trainscope
