// Package unixcrypt hashes passwords as crypt(3) does on Linux: with DES, MD5, SHA-256, SHA-512 or bcrypt.
package unixcrypt

import (
	"context"
	"encoding/base64"
	"errors"
	"strconv"
	"strings"

	"github.com/GehirnInc/crypt"
	"github.com/GehirnInc/crypt/md5_crypt"
	"github.com/GehirnInc/crypt/sha256_crypt"
	"github.com/GehirnInc/crypt/sha512_crypt"
	"golang.org/x/crypto/blowfish" //nolint:staticcheck // bcrypt is made of it
)

const (
	// maxRounds keeps a SHA hash, which cannot be interrupted, to seconds.
	maxRounds   = 10_000_000
	maxPassword = 511

	bcryptAlphabet = "./ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
)

// Hash returns the hash of password. The setting is a salt with its prefix, or an earlier hash. As in crypt(3), the
// result for one that is not valid is "*0" or "*1". A method that is not built gives [errors.ErrUnsupported].
func Hash(ctx context.Context, password, setting string) (string, error) {
	hashed, err := hash(ctx, password, setting)
	switch {
	case hashed != "" || err != nil:
		return hashed, err
	case strings.HasPrefix(setting, "*0"):
		return "*1", nil
	}
	return "*0", nil
}

// hash returns "" for a setting that is not valid.
func hash(ctx context.Context, password, setting string) (string, error) {
	forbidden := func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`!*:;\`, r) }
	if len(password) > maxPassword || len(setting) < 2 || strings.ContainsFunc(setting, forbidden) {
		return "", nil
	}
	if setting[0] == '_' {
		return "", errors.ErrUnsupported
	}
	if setting[0] != '$' {
		return hashDES(password, setting[:2]), nil
	}
	method, rest, _ := strings.Cut(setting[1:], "$")
	switch method {
	case "1":
		return hashSalted(md5_crypt.New(), password, "$1$", rest, 8)
	case "5":
		return hashSHA(sha256_crypt.New(), password, "$5$", rest)
	case "6":
		return hashSHA(sha512_crypt.New(), password, "$6$", rest)
	case "2a", "2b", "2x", "2y":
		return hashBcrypt(ctx, password, method, rest)
	case "3", "7", "y", "gy", "sha1", "md5":
		return "", errors.ErrUnsupported
	}
	return "", nil
}

func hashSalted(method crypt.Crypter, password, prefix, rest string, longestSalt int) (string, error) {
	salt, _, _ := strings.Cut(rest, "$")
	return method.Generate([]byte(password), []byte(prefix+salt[:min(len(salt), longestSalt)]))
}

func hashSHA(method crypt.Crypter, password, prefix, rest string) (string, error) {
	if after, ok := strings.CutPrefix(rest, "rounds="); ok {
		digits, salt, ended := strings.Cut(after, "$")
		rounds, err := strconv.Atoi(digits)
		if err != nil || !ended || digits[0] < '1' || rounds < 1000 || rounds > 999_999_999 {
			return "", nil
		}
		if rounds > maxRounds {
			return "", errors.ErrUnsupported
		}
		prefix, rest = prefix+"rounds="+digits+"$", salt
	}
	return hashSalted(method, password, prefix, rest, 16)
}

func hashBcrypt(ctx context.Context, password, version, rest string) (string, error) {
	const saltDigits, longestKey = 22, 72
	encoding := base64.NewEncoding(bcryptAlphabet).WithPadding(base64.NoPadding)
	digits, written, _ := strings.Cut(rest, "$")
	cost, err := strconv.ParseUint(digits, 10, 8)
	if err != nil || len(digits) != 2 || cost < 4 || cost > 31 || len(written) < saltDigits {
		return "", nil
	}
	salt, err := encoding.DecodeString(written[:saltDigits])
	if err != nil {
		return "", nil
	}
	if version == "2x" && strings.ContainsFunc(password, func(r rune) bool { return r > 0x7F }) {
		return "", errors.ErrUnsupported // 2x stands for an old fault with bytes beyond ASCII
	}
	key := append([]byte(password), 0)
	key = key[:min(len(key), longestKey)]
	cipher, err := blowfish.NewSaltedCipher(key, salt)
	for round := uint64(0); err == nil && round < 1<<cost; round++ {
		blowfish.ExpandKey(key, cipher)
		blowfish.ExpandKey(salt, cipher)
		err = ctx.Err()
	}
	if err != nil {
		return "", err
	}
	text := []byte("OrpheanBeholderScryDoubt")
	for block := text; len(block) > 0; block = block[blowfish.BlockSize:] {
		for range 64 {
			cipher.Encrypt(block, block)
		}
	}
	prefix := "$" + version + "$" + digits + "$"
	return prefix + encoding.EncodeToString(salt) + encoding.EncodeToString(text[:len(text)-1]), nil
}
