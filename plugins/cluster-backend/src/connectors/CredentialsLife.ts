/** What a token or a certificate says of itself. */
export interface CredentialsLife {
  issuedAt?: Date;
  expiresAt: Date;
}
