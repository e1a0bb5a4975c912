// Package peers wraps outside libraries as contenders. They need cgo and are
// compiled only with the build tag peers; scripts/peers names what to install.
package peers
