appId: app.skilltray.desktop
productName: Skilltray
artifactName: ${name}-${version}-${os}-${arch}.${ext}
publish: null

# Every library is bundled into out/, so nothing comes from node_modules.
files:
  - out
  - resources
  - LICENSE
  - '!**/node_modules/**'
npmRebuild: false
electronLanguages: [en, en-US, pl]

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Changing a fuse breaks the signature that an unsigned arm64 build needs in order to start.
  resetAdHocDarwinSignature: true

mac:
  category: public.app-category.developer-tools
  entitlements: build/entitlements.mac.plist
  entitlementsInherit: build/entitlements.mac.plist
  target:
    - { target: dmg, arch: [x64, arm64] }
    - { target: zip, arch: [x64, arm64] }

win:
  target: nsis

linux:
  category: Development
  maintainer: Skilltray maintainers
  synopsis: See which skills each OpenClaw agent sees, and why
  target: [AppImage, deb, tar.gz]
