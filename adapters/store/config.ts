interface FolderStoreConfig {
  kind: 'folder';
  path: string;
}

/** A place in an S3-compatible bucket. What is left out comes from the AWS SDK's usual environment and files. */
export interface BucketConfig {
  bucket: string;
  /** Put before every key, such as `waybill/production`. */
  prefix?: string;
  /** For a server other than AWS. It is then addressed by path, not by host name. */
  endpoint?: string;
  region?: string;
  credentials?: { accessKeyId: string; secretAccessKey: string };
}

export interface S3StoreConfig extends BucketConfig {
  kind: 's3';
  /** A local folder for copies of artifacts, which the processes of one machine may share. */
  cache: string;
  /** The size past which the copies that were used longest ago are removed. 10 GiB by default. */
  cacheBytes?: number;
}

export type StoreConfig = FolderStoreConfig | S3StoreConfig;
